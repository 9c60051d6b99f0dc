#include "core/bloom/filter_common.h"

#include <stdlib.h>

_Static_assert((int)URLSIEVE_MAX_HASHES == (int)PROBE_MAX_HASHES,
               "the public limit is the real one");

urlsieve_status filter_check_target(uint64_t capacity, double error_rate) {
    if (capacity == 0 || capacity > SHAPE_MAX_BITS) {
        return URLSIEVE_BAD_CAPACITY;
    }
    return is_fraction(error_rate) ? URLSIEVE_OK : URLSIEVE_BAD_ERROR_RATE;
}

COMPACT void *filter_allocate(uint64_t size) {
    uint64_t padded = (size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    void *memory = padded < SIZE_MAX / 2 ? aligned_alloc(BLOCK_BYTES, (size_t)padded) : NULL;
    return memory ? memset(memory, 0, (size_t)padded) : NULL;
}

urlsieve_status filter_check_label(const struct filter_label *label, const void *bytes,
                                   size_t length) {
    struct filter_label found;
    if (length < sizeof found) {
        return URLSIEVE_WRONG_FORMAT;
    }
    memcpy(&found, bytes, sizeof found);
    if (load_u64(found.magic) != load_u64(label->magic)) {
        return URLSIEVE_WRONG_FORMAT;
    }
    return found.version == label->version ? URLSIEVE_OK : URLSIEVE_UNKNOWN_VERSION;
}

void filter_seal(uint8_t *bytes, size_t length) {
    size_t covered = length - FILTER_CHECKSUM_BYTES;
    store_u64(bytes + covered, hash_bytes(bytes, covered, 0));
}

COMPACT urlsieve_status filter_check_sealed(const struct filter_label *label, size_t header_bytes,
                                            const uint8_t *bytes, size_t length) {
    urlsieve_status status = filter_check_label(label, bytes, length);
    if (status) {
        return status;
    }
    size_t covered = length - FILTER_CHECKSUM_BYTES;
    bool whole =
        covered >= header_bytes && load_u64(bytes + covered) == hash_bytes(bytes, covered, 0);
    return whole ? URLSIEVE_OK : URLSIEVE_DAMAGED;
}
