// A shape and its cells: all there is to a Bloom filter, whose cells are bits, and to a counting
// filter, whose cells are counters.
#pragma once

#include "core/filter_common.h"

struct table_kind {
    struct filter_label label;
    unsigned bits_per_cell;
};

struct table {
    struct shape shape;
    uint8_t *cells; // in the same allocation, and padded with zeros to whole cache lines
};

struct urlsieve_bloom {
    struct table table;
};

struct urlsieve_counting {
    struct table table;
};

extern const struct table_kind BLOOM_TABLE;

// These return a table to release with free(), or NULL with the cause in `status`.
void *table_new(const struct table_kind *kind, struct shape shape, urlsieve_status *status);
void *table_new_for(const struct table_kind *kind, uint64_t capacity, double error_rate,
                    urlsieve_status *status);
void *table_from_bytes(const struct table_kind *kind, const uint8_t *bytes, size_t length,
                       urlsieve_status *status);

urlsieve_status table_to_bytes(const struct table_kind *kind, const struct table *table,
                               uint8_t **bytes, size_t *length);
