#include "core/counters.h"

__attribute__((noinline)) void counters_locate(const struct shape *shape, uint64_t hash,
                                               struct positions *positions) {
    positions->count = shape->hashes;
    probe_positions(shape, hash, positions->at);
}

bool counters_hold(const uint8_t *counters, const struct positions *positions) {
    for (uint32_t i = 0; i < positions->count; i++) {
        unsigned needed = 1;
#pragma GCC unroll 1
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            needed += positions->at[earlier] == positions->at[i];
        }
        unsigned value = counter_value(counters, positions->at[i]);
        if (value < needed && value != COUNTER_SATURATED) {
            return false;
        }
    }
    return true;
}

int counters_change(uint8_t *counters, const struct positions *positions, int step) {
    int total = 0;
    for (uint32_t i = 0; i < positions->count; i++) {
        uint64_t position = positions->at[i];
        if (counter_value(counters, position) != COUNTER_SATURATED) {
            counters[position / 2] += step * (1 << position % 2 * COUNTER_BITS);
            total += step;
        }
    }
    return total;
}

bool counters_have(const struct shape *shape, const uint8_t *counters, uint64_t hash) {
    if (!shape->scattered && shape->hashes >= PROBE_FIRST_HASHES) {
        const uint8_t *block = counters + probe_block(shape, hash) * COUNTER_BLOCK_BYTES;
        uint64_t state = hash;
        unsigned product = 1;
#pragma GCC unroll 4
        for (int i = 0; i < PROBE_FIRST_HASHES; i++) {
            product *= counter_value(block, probe_next_in_block(&state));
        }
        if (!product) {
            return false;
        }
    }
    struct positions positions;
    counters_locate(shape, hash, &positions);
    bool all_set = true;
    for (uint32_t i = 0; i < positions.count; i++) {
        all_set &= counter_value(counters, positions.at[i]) != 0;
    }
    return all_set;
}

void counters_project(const struct shape *shape, const uint8_t *counters, uint8_t *bits) {
    for (size_t i = 0, size = shape_filter_bytes(shape); i < size; i++) {
        // Fold each of eight counters into its lowest bit, then close the gaps between those.
        uint32_t word = load_u32(counters + i * COUNTER_BITS);
        word |= word >> 2;
        word = (word | word >> 1) & 0x11111111;
        word = (word | word >> 3) & 0x03030303;
        word = (word | word >> 6) & 0x000f000f;
        bits[i] = (uint8_t)(word | word >> 12);
    }
}
