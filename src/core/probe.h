// Which bits of a Bloom filter a hash touches. The high half of the hash picks one cache line, so
// a probe costs one memory access, and hashes with equal high halves share it.
#pragma once

#include "core/bytes.h"

enum {
    BLOCK_BYTES = 64,
    BLOCK_BITS = 512,
    SHAPE_BYTES = 16,
    PROBE_MAX_HASHES = 64,
};

struct shape {
    uint64_t bits;
    uint32_t hashes;
};

static inline size_t shape_filter_bytes(const struct shape *shape) {
    return (size_t)((shape->bits + 7) / 8);
}

static inline void shape_write(const struct shape *shape, uint8_t bytes[SHAPE_BYTES]) {
    store_u64(bytes, shape->bits);
    store_u64(bytes + 8, shape->hashes);
}

// False when no filter can have that shape.
static inline bool shape_read(struct shape *shape, const uint8_t bytes[SHAPE_BYTES]) {
    *shape = (struct shape){load_u64(bytes), load_u32(bytes + 8)};
    return shape->bits && shape->bits % BLOCK_BITS == 0 && shape->bits / 8 < SIZE_MAX / 2 &&
           shape->hashes && shape->hashes <= PROBE_MAX_HASHES;
}

static inline size_t probe_block(const struct shape *shape, uint64_t hash) {
    return (size_t)((hash >> 32) * (shape->bits / BLOCK_BITS) >> 32);
}

static inline unsigned probe_next_bit(uint64_t *state) {
    *state *= UINT64_C(0x9e3779b97f4a7c15);
    return (unsigned)(*state >> 55);
}

static inline void probe_prefetch(const struct shape *shape, const uint8_t *bits, uint64_t hash) {
    __builtin_prefetch(bits + probe_block(shape, hash) * BLOCK_BYTES);
}

// Writes `shape->hashes` bit positions. Position p is bit p % 8 of byte p / 8.
static inline void probe_positions(const struct shape *shape, uint64_t hash, uint64_t *positions) {
    uint64_t first = (uint64_t)probe_block(shape, hash) * BLOCK_BITS;
    for (uint32_t i = 0; i < shape->hashes; i++) {
        positions[i] = first + probe_next_bit(&hash);
    }
}

static inline void probe_add(const struct shape *shape, uint8_t *bits, uint64_t hash) {
    uint8_t *block = bits + probe_block(shape, hash) * BLOCK_BYTES;
    for (uint32_t i = 0; i < shape->hashes; i++) {
        unsigned bit = probe_next_bit(&hash);
        block[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
}

static inline bool probe_has(const struct shape *shape, const uint8_t *bits, uint64_t hash) {
    const uint8_t *block = bits + probe_block(shape, hash) * BLOCK_BYTES;
    for (uint32_t i = 0; i < shape->hashes; i++) {
        unsigned bit = probe_next_bit(&hash);
        if (!(block[bit / 8] >> bit % 8 & 1)) {
            return false;
        }
    }
    return true;
}
