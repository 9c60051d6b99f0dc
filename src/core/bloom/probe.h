// Which bits of a Bloom filter a hash touches. Position p is bit p % 8 of byte p / 8.
//
// In a blocked filter the high half of the hash picks one cache line, so a probe costs one memory
// access, and hashes with equal high halves share it. A scattered filter is the textbook one: each
// position may be anywhere, which is slower but takes less room at very low error rates.
#pragma once

#include "core/base/bytes.h"
#include "core/base/compact.h"

enum {
    BLOCK_BYTES = 64,
    BLOCK_BITS = 512,
    SHAPE_BYTES = 16,
    PROBE_MAX_HASHES = 64,
    // Tested together, with no branch between them. They turn away 14 absent keys in 15, so the
    // one branch that follows is well predicted.
    PROBE_FIRST_HASHES = 4,
};

#define SHAPE_MAX_BITS (UINT64_C(1) << 40)

struct shape {
    uint64_t bits; // whole blocks, unless scattered
    uint32_t hashes;
    bool scattered;
};

static inline size_t shape_filter_bytes(const struct shape *shape) {
    return (size_t)((shape->bits + 7) / 8);
}

// The number of bits among which one key's positions fall.
static inline uint64_t shape_reach(const struct shape *shape) {
    return shape->scattered ? shape->bits : BLOCK_BITS;
}

static inline bool shape_is_valid(const struct shape *shape) {
    return shape->bits && shape->bits <= SHAPE_MAX_BITS &&
           (shape->scattered || shape->bits % BLOCK_BITS == 0) && shape->hashes &&
           shape->hashes <= PROBE_MAX_HASHES;
}

static inline bool shape_is_addressable(const struct shape *shape) {
    return shape->bits / 8 < SIZE_MAX / 2;
}

static inline bool shape_equals(const struct shape *a, const struct shape *b) {
    return a->bits == b->bits && a->hashes == b->hashes && a->scattered == b->scattered;
}

static inline void shape_write(const struct shape *shape, uint8_t bytes[SHAPE_BYTES]) {
    store_u64(bytes, shape->bits);
    store_u32(bytes + 8, shape->hashes);
    store_u32(bytes + 12, shape->scattered);
}

// False when no filter can have that shape.
static inline bool shape_read(struct shape *shape, const uint8_t bytes[SHAPE_BYTES]) {
    uint32_t layout = load_u32(bytes + 12);
    *shape = (struct shape){load_u64(bytes), load_u32(bytes + 8), layout == 1};
    return layout <= 1 && shape_is_valid(shape) && shape_is_addressable(shape);
}

static inline size_t probe_block(const struct shape *shape, uint64_t hash) {
    return (size_t)((hash >> 32) * (shape->bits / BLOCK_BITS) >> 32);
}

// The state starts as the hash. Only the top bits of each step are well mixed.
static inline uint64_t probe_step(uint64_t *state) {
    return *state *= UINT64_C(0xd1342543de82ef95);
}

static inline unsigned probe_next_in_block(uint64_t *state) {
    return (unsigned)(probe_step(state) >> 55);
}

static inline uint64_t probe_next_scattered(const struct shape *shape, uint64_t *state) {
    return (uint64_t)((__uint128_t)probe_step(state) * shape->bits >> 64);
}

// Walks through a key's `shape.hashes` positions, which need not differ.
struct probe {
    struct shape shape;
    uint64_t block_start;
    uint64_t state;
};

static inline struct probe probe_start(const struct shape *shape, uint64_t hash) {
    return (struct probe){*shape, (uint64_t)probe_block(shape, hash) * BLOCK_BITS, hash};
}

static inline uint64_t probe_next(struct probe *probe) {
    return probe->shape.scattered ? probe_next_scattered(&probe->shape, &probe->state)
                                  : probe->block_start + probe_next_in_block(&probe->state);
}

static inline void probe_positions(const struct shape *shape, uint64_t hash, uint64_t *positions) {
    struct probe probe = probe_start(shape, hash);
#pragma GCC unroll 1
    for (uint32_t i = 0; i < probe.shape.hashes; i++) {
        positions[i] = probe_next(&probe);
    }
}

static inline bool bit_is_set(const uint8_t *bits, uint64_t position) {
    return bits[position / 8] >> position % 8 & 1;
}

static inline void bit_set(uint8_t *bits, uint64_t position) {
    bits[position / 8] |= (uint8_t)(1U << position % 8);
}

// The answer is in the lowest bit. Reading a whole word lets the shift do the masking.
static inline uint64_t probe_next_word(const uint8_t *block, uint64_t *state) {
    unsigned bit = probe_next_in_block(state);
    return load_u64(block + bit / 64 * 8) >> bit % 64;
}

// Out of line, to keep the blocked path short where it is inlined.
void probe_add_scattered(const struct shape *shape, uint8_t *bits, uint64_t hash);
bool probe_has_scattered(const struct shape *shape, const uint8_t *bits, uint64_t hash);

// Unless it is inlined early, GCC takes a function that only prefetches for one with no effect.
#define PREFETCHER ALWAYS_INLINE

// WebAssembly has no prefetch, but plain loads overlap too if little lies between them.
PREFETCHER void probe_prefetch(const struct shape *shape, const uint8_t *bits, uint64_t hash) {
    const uint8_t *block = bits + probe_block(shape, hash) * BLOCK_BYTES;
#ifdef __wasm__
    (void)*(const volatile uint8_t *)block;
#else
    __builtin_prefetch(block);
#endif
}

static inline void probe_add(const struct shape *shape, uint8_t *bits, uint64_t hash) {
    if (shape->scattered) {
        probe_add_scattered(shape, bits, hash);
        return;
    }
    uint8_t *block = bits + probe_block(shape, hash) * BLOCK_BYTES;
    for (uint32_t left = shape->hashes; left; left--) {
        bit_set(block, probe_next_in_block(&hash));
    }
}

// A test with no branch that errs towards true: whether the first positions of either key are all
// set. The two must share a block, and the shape must pass `probe_can_glance`.
ALWAYS_INLINE bool probe_glance(const struct shape *shape, const uint8_t *bits, uint64_t one,
                                uint64_t other) {
    const uint8_t *block = bits + probe_block(shape, one) * BLOCK_BYTES;
    uint64_t one_is_set = 1;
    uint64_t other_is_set = 1;
#pragma GCC unroll 4
    for (int i = 0; i < PROBE_FIRST_HASHES; i++) {
        one_is_set &= probe_next_word(block, &one);
        other_is_set &= probe_next_word(block, &other);
    }
    return one_is_set | other_is_set;
}

static inline bool probe_can_glance(const struct shape *shape) {
    return !shape->scattered && shape->hashes >= PROBE_FIRST_HASHES;
}

static inline bool probe_has(const struct shape *shape, const uint8_t *bits, uint64_t hash) {
    if (shape->scattered) {
        return probe_has_scattered(shape, bits, hash);
    }
    const uint8_t *block = bits + probe_block(shape, hash) * BLOCK_BYTES;
    uint32_t left = shape->hashes;
    uint64_t all_set = 1;
    if (left >= PROBE_FIRST_HASHES) {
#pragma GCC unroll 4
        for (int i = 0; i < PROBE_FIRST_HASHES; i++) {
            all_set &= probe_next_word(block, &hash);
        }
        if (!all_set) {
            return false;
        }
        left -= PROBE_FIRST_HASHES;
    }
    for (; left; left--) {
        all_set &= probe_next_word(block, &hash);
    }
    return all_set;
}
