// Arrays of 4-bit counters, one for each position of a shape. Counter p is the low half of byte
// p / 2 when p is even, and the high half when it is odd.
//
// A counter that reaches 15 has lost count, so it stays there: going down could lose a key.
#pragma once

#include "core/bloom/probe.h"

enum {
    COUNTER_BITS = 4,
    COUNTER_SATURATED = 15,
    COUNTER_BLOCK_BYTES = BLOCK_BYTES * COUNTER_BITS,
};

static inline unsigned counter_value(const uint8_t *counters, uint64_t position) {
    return counters[position / 2] >> position % 2 * COUNTER_BITS & COUNTER_SATURATED;
}

PREFETCHER void counters_prefetch(const struct shape *shape, const uint8_t *counters,
                                  uint64_t hash) {
    const uint8_t *block = counters + probe_block(shape, hash) * COUNTER_BLOCK_BYTES;
    for (int line = 0; line < COUNTER_BLOCK_BYTES; line += BLOCK_BYTES) {
        __builtin_prefetch(block + line);
    }
}

// Whether the counters could hold this key. That asks more than counters_have when a position
// repeats.
bool counters_hold(const struct shape *shape, const uint8_t *counters, uint64_t hash);

// Adds `step`, 1 or -1, to each of a key's counters that is not saturated, and returns the total
// change. Going down needs counters_hold.
int counters_change(const struct shape *shape, uint8_t *counters, uint64_t hash, int step);

// Whether none of a key's counters is zero: the answer that probe_has gives on the projection.
bool counters_have(const struct shape *shape, const uint8_t *counters, uint64_t hash);

// Writes shape_filter_bytes() of plain bits, set where a counter is not zero. Reads the counters
// in whole 32-bit words.
void counters_project(const struct shape *shape, const uint8_t *counters, uint8_t *bits);
