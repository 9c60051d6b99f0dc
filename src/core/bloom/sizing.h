// How big a filter must be. The maths only: probe.h touches the bits. It uses nothing but the four
// basic operations, so every platform chooses the same shapes.
#pragma once

#include "core/bloom/probe.h"

// Below this rate, blocks would cost a third more room, and filters are scattered instead.
#define SIZING_LOWEST_BLOCKED_RATE 1e-6

// The smallest shape, in whole blocks, whose error rate at `capacity` keys is at most
// `error_rate`. False when the arguments are out of range or the filter would be too large.
// A capacity of 0 gives one block.
bool sizing_choose(uint64_t capacity, double error_rate, struct shape *shape);

// The chance that an absent key tests positive once `keys` keys are in.
double sizing_error_rate(const struct shape *shape, uint64_t keys);

// The number of distinct keys that would, on average, set this many bits.
uint64_t sizing_estimate_keys(const struct shape *shape, uint64_t set_bits);
