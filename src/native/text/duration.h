#pragma once

#include "native/system/problem.h"

#include <stdint.h>

// Reads a time such as "15m", "12 hours" or "2d". `name` is the option that the problem names.
bool duration_parse(const char *name, const char *text, int64_t *seconds, struct problem *problem);
