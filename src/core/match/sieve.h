// A *.sieve file, the filter that clients download, used in place. docs/formats.md has the layout.
#pragma once

#include "core/base/compact.h"
#include "core/bloom/probe.h"
#include "core/match/expression.h"

enum {
    SIEVE_FORMAT = 1,
    SIEVE_MAX_STAGES = 8,

    SIEVE_AT_FORMAT = 8,
    SIEVE_AT_STAGE_COUNT = 12,
    SIEVE_AT_CHECKSUM = 16,
    SIEVE_AT_EXCEPTION_COUNT = 24,
    SIEVE_AT_LABELS = 28,
    SIEVE_AT_STEPS = 32,
    SIEVE_AT_ANY_CASE = 36,
    SIEVE_AT_SHAPES = 64,
    SIEVE_HEADER_BYTES = SIEVE_AT_SHAPES + SIEVE_MAX_STAGES * SHAPE_BYTES,
};

#define SIEVE_MAGIC "urlsieve"

struct sieve_stage {
    struct shape shape;
    const uint8_t *bits;
};

// A view of the caller's bytes, which must outlive it. They are fastest at a multiple of 64.
struct sieve {
    struct depth depth;
    uint32_t stage_count;
    struct sieve_stage stages[SIEVE_MAX_STAGES];
    uint32_t exception_count;
    const uint8_t *exceptions; // ascending hashes of protected hosts that the stages would match
};

enum sieve_status {
    SIEVE_OK,
    SIEVE_NOT_A_FILTER,
    SIEVE_UNKNOWN_FORMAT,
    SIEVE_WRONG_CHECKSUM,
    SIEVE_BAD_STAGE_COUNT,
    SIEVE_BAD_STAGE,
    SIEVE_WRONG_LENGTH,
};

const char *sieve_status_text(enum sieve_status status);

// `is_verified` spares the checksum, for bytes whose SHA-256 the caller has just checked.
enum sieve_status sieve_read(struct sieve *sieve, struct span bytes, bool is_verified);

uint64_t sieve_checksum(struct span bytes);

// The exception's index, or `exception_count`.
uint32_t sieve_find_exception(const struct sieve *sieve, uint64_t hash);

// Later stages are small enough to stay in the cache.
PREFETCHER void sieve_prefetch(const struct sieve *sieve, uint64_t hash) {
    probe_prefetch(&sieve->stages[0].shape, sieve->stages[0].bits, hash);
}

bool sieve_stages_have(const struct sieve *sieve, uint64_t hash);

// A quick test that errs towards true: whether the stages have a host or its marker.
ALWAYS_INLINE bool sieve_may_know_host(const struct sieve *sieve, uint64_t hash) {
    bool may_know = false;
    for (uint32_t i = 0; i < sieve->stage_count; i++) {
        const struct sieve_stage *stage = &sieve->stages[i];
        if (!probe_can_glance(&stage->shape)) {
            return true;
        }
        may_know |= probe_glance(&stage->shape, stage->bits, hash, marker_hash(hash));
    }
    return may_know;
}
