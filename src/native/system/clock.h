#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t clock_read(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// Milliseconds since 1970.
static inline int64_t clock_now(void) {
    return clock_read(CLOCK_REALTIME);
}

// For deadlines: milliseconds from an arbitrary start, never stepping back.
static inline int64_t clock_steady(void) {
    return clock_read(CLOCK_MONOTONIC_COARSE);
}
