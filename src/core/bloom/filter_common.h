// What the Bloom, counting and scalable filters share: the hash of a key, memory, and the label and
// checksum around their bytes. docs/filters.md describes the formats.
#pragma once

#include "core/base/compact.h"
#include "core/base/hash.h"
#include "core/bloom/probe.h"
#include "urlsieve.h"

enum {
    FILTER_FORMAT_VERSION = 1,
    FILTER_CHECKSUM_BYTES = 8,
};

// How every format starts.
struct filter_label {
    char magic[8];
    uint32_t version;
};

static inline uint64_t filter_hash(const void *key, size_t length) {
    return hash_bytes(key, length, 0);
}

static inline bool is_fraction(double value) {
    return value > 0 && value < 1;
}

urlsieve_status filter_check_target(uint64_t capacity, double error_rate);

// Zeroed and aligned to a cache line, or NULL. Release it with free().
void *filter_allocate(uint64_t size);

urlsieve_status filter_check_label(const struct filter_label *label, const void *bytes,
                                   size_t length);

// Puts the checksum of the bytes before it at the end. `length` includes it.
void filter_seal(uint8_t *bytes, size_t length);

// Checks the label and the checksum, and that there is a header of `header_bytes`.
urlsieve_status filter_check_sealed(const struct filter_label *label, size_t header_bytes,
                                    const uint8_t *bytes, size_t length);
