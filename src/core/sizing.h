// How big a filter must be. The maths only: probe.h touches the bits.
#pragma once

#include "core/probe.h"

// The smallest shape, in whole blocks, whose error rate at `capacity` keys is at most
// `error_rate`. False when the arguments are out of range or the filter would be too large.
bool sizing_choose(uint64_t capacity, double error_rate, struct shape *shape);

// The chance that an absent key tests positive once `keys` keys are in.
double sizing_error_rate(const struct shape *shape, uint64_t keys);
