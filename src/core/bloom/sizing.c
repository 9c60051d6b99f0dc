#include "core/bloom/sizing.h"

#include "core/base/compact.h"

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF // fused operations round differently; gcc has none under -std=c11
#endif

// The chance of at least one success, 1 - (1 - chance)^tries, without losing a tiny `chance`.
static double at_least_once(double chance, uint64_t tries) {
    double total = 0;
    for (; tries; tries /= 2) {
        if (tries % 2) {
            total += chance * (1 - total);
        }
        chance *= 2 - chance;
    }
    return total;
}

// The chance that any of `count` given bits within one key's reach is set.
COMPACT static double any_set(const struct shape *shape, uint32_t count, uint64_t keys) {
    double reach = (double)shape_reach(shape);
    double key_is_near = reach / (double)shape->bits;
    return at_least_once(key_is_near * at_least_once(count / reach, shape->hashes), keys);
}

// Sets all_set[n] to the chance that n given bits within one key's reach are all set.
COMPACT static void chances_all_set(const struct shape *shape, uint64_t keys, double *all_set) {
    all_set[0] = 1;
    if (shape->scattered) {
        double fill = any_set(shape, 1, keys);
        for (uint32_t n = 1; n <= shape->hashes; n++) {
            all_set[n] = all_set[n - 1] * fill;
        }
        return;
    }
    // The bits of a block are far from independent, since some blocks draw more keys than others.
    // Inclusion and exclusion is exact: after round n, clear[i] is the chance that n given bits
    // are set and i others are clear.
    double clear[PROBE_MAX_HASHES + 1];
    for (uint32_t i = 0; i <= shape->hashes; i++) {
        clear[i] = 1 - any_set(shape, i, keys);
    }
    for (uint32_t n = 1; n <= shape->hashes; n++) {
        for (uint32_t i = 0; i + n <= shape->hashes; i++) {
            clear[i] -= clear[i + 1];
        }
        all_set[n] = clear[0] > 0 ? clear[0] : 0; // rounding can go below zero
    }
}

COMPACT double sizing_error_rate(const struct shape *shape, uint64_t keys) {
    double chance[PROBE_MAX_HASHES + 1];
    chances_all_set(shape, keys, chance);
    // An absent key's positions may repeat. Going back from its last draw to its first, chance[n]
    // is that of a false hit given n distinct positions so far.
    double one_bit = 1 / (double)shape_reach(shape);
    for (uint32_t drawn = shape->hashes; drawn > 0; drawn--) {
        for (uint32_t n = 0; n < drawn; n++) {
            double repeats = n * one_bit;
            chance[n] = repeats * chance[n] + (1 - repeats) * chance[n + 1];
        }
    }
    double same_hash = (double)keys * 0x1p-64;
    return chance[0] + (1 - chance[0]) * same_hash;
}

// Gives `shape` the fewest blocks that meet the rate, if no more than `most_bits` do.
static bool fit_bits(struct shape *shape, uint64_t keys, double error_rate, uint64_t most_bits) {
    shape->bits = most_bits;
    if (sizing_error_rate(shape, keys) > error_rate) {
        return false;
    }
    uint64_t too_few = 0;
    uint64_t enough = most_bits / BLOCK_BITS;
    while (enough - too_few > 1) {
        uint64_t blocks = too_few + (enough - too_few) / 2;
        shape->bits = blocks * BLOCK_BITS;
        *(sizing_error_rate(shape, keys) > error_rate ? &too_few : &enough) = blocks;
    }
    shape->bits = enough * BLOCK_BITS;
    return true;
}

COMPACT bool sizing_choose(uint64_t capacity, double error_rate, struct shape *shape) {
    if (!(error_rate > 0 && error_rate < 1) || capacity > SHAPE_MAX_BITS) {
        return false;
    }
    // The textbook's log2(1 / rate) hashes are the most that can pay, and 4 bits a hash for each
    // key are plenty. Take hashes away for as long as the filter gets no larger.
    struct shape next = {.hashes = 1, .scattered = error_rate < SIZING_LOWEST_BLOCKED_RATE};
    while (next.hashes < PROBE_MAX_HASHES && error_rate * (double)(1ULL << next.hashes) < 1) {
        next.hashes++;
    }
    uint64_t plenty = (capacity * next.hashes * 4 / BLOCK_BITS + 1) * BLOCK_BITS;
    *shape = (struct shape){.bits = plenty < SHAPE_MAX_BITS ? plenty : SHAPE_MAX_BITS};
    for (; next.hashes && fit_bits(&next, capacity, error_rate, shape->bits); next.hashes--) {
        *shape = next;
    }
    return shape_is_valid(shape) && shape_is_addressable(shape);
}

COMPACT uint64_t sizing_estimate_keys(const struct shape *shape, uint64_t set_bits) {
    // Half a bit less keeps the answer finite when every bit is set.
    double fill = ((double)set_bits - 0.5) / (double)shape->bits;
    uint64_t too_few = 0;
    for (uint64_t step = SHAPE_MAX_BITS << 5; step; step /= 2) {
        if (any_set(shape, 1, too_few + step) < fill) {
            too_few += step;
        }
    }
    return set_bits ? too_few + 1 : 0;
}
