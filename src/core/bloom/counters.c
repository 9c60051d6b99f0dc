#include "core/bloom/counters.h"

bool counters_hold(const struct shape *shape, const uint8_t *counters, uint64_t hash) {
    uint64_t positions[PROBE_MAX_HASHES];
    struct probe probe = probe_start(shape, hash);
    for (uint32_t i = 0; i < probe.shape.hashes; i++) {
        positions[i] = probe_next(&probe);
        unsigned needed = 1;
#pragma GCC unroll 1
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            needed += positions[earlier] == positions[i] ? 1 : 0;
        }
        unsigned value = counter_value(counters, positions[i]);
        if (value < needed && value != COUNTER_SATURATED) {
            return false;
        }
    }
    return true;
}

int counters_change(const struct shape *shape, uint8_t *counters, uint64_t hash, int step) {
    struct probe probe = probe_start(shape, hash);
    int total = 0;
    for (uint32_t left = probe.shape.hashes; left; left--) {
        uint64_t position = probe_next(&probe);
        if (counter_value(counters, position) != COUNTER_SATURATED) {
            counters[position / 2] += step * (1 << position % 2 * COUNTER_BITS);
            total += step;
        }
    }
    return total;
}

bool counters_have(const struct shape *shape, const uint8_t *counters, uint64_t hash) {
    struct probe probe = probe_start(shape, hash);
    uint32_t left = shape->hashes;
    if (!shape->scattered && left >= PROBE_FIRST_HASHES) {
        unsigned product = 1;
#pragma GCC unroll 4
        for (int i = 0; i < PROBE_FIRST_HASHES; i++) {
            product *= counter_value(counters, probe_next(&probe));
        }
        if (!product) {
            return false;
        }
        left -= PROBE_FIRST_HASHES;
    }
    while (left && counter_value(counters, probe_next(&probe))) {
        left--;
    }
    return left == 0;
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
