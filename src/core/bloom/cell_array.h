// A shape and its cells: all there is to a Bloom filter, whose cells are bits, and to a counting
// filter, whose cells are counters.
#pragma once

#include "core/bloom/filter_common.h"

struct cell_kind {
    struct filter_label label;
    unsigned bits_per_cell;
};

struct cell_array {
    struct shape shape;
    uint8_t *cells; // in the same allocation, and padded with zeros to whole cache lines
};

struct urlsieve_bloom {
    struct cell_array array;
};

struct urlsieve_counting {
    struct cell_array array;
};

extern const struct cell_kind BLOOM_CELLS;

// These return a table to release with free(), or NULL with the cause in `status`.
void *cell_array_new(const struct cell_kind *kind, struct shape shape, urlsieve_status *status);
void *cell_array_new_for(const struct cell_kind *kind, uint64_t capacity, double error_rate,
                         urlsieve_status *status);
void *cell_array_from_bytes(const struct cell_kind *kind, const uint8_t *bytes, size_t length,
                            urlsieve_status *status);

urlsieve_status cell_array_to_bytes(const struct cell_kind *kind, const struct cell_array *array,
                                    uint8_t **bytes, size_t *length);
