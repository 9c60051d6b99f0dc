#include "core/table.h"

#include "core/sizing.h"

#include <stdlib.h>

enum {
    SHAPE_OFFSET = 16,
    HEADER_BYTES = SHAPE_OFFSET + SHAPE_BYTES,
};

static uint64_t cell_bytes(const struct table_kind *kind, const struct shape *shape) {
    return (shape->bits * kind->bits_per_cell + 7) / 8;
}

COMPACT void *table_new(const struct table_kind *kind, struct shape shape,
                        urlsieve_status *status) {
    if (!shape_is_valid(&shape)) {
        *status = URLSIEVE_BAD_SHAPE;
        return NULL;
    }
    struct table *table = filter_allocate(BLOCK_BYTES + cell_bytes(kind, &shape));
    if (table) {
        *table = (struct table){shape, (uint8_t *)table + BLOCK_BYTES};
    }
    *status = table ? URLSIEVE_OK : URLSIEVE_NO_MEMORY;
    return table;
}

void *table_new_for(const struct table_kind *kind, uint64_t capacity, double error_rate,
                    urlsieve_status *status) {
    struct shape shape;
    *status = filter_check_target(capacity, error_rate);
    if (!*status && !sizing_choose(capacity, error_rate, &shape)) {
        *status = URLSIEVE_TOO_LARGE;
    }
    return *status ? NULL : table_new(kind, shape, status);
}

// Whether the cells fill the bytes exactly, and leave the rest of the last byte clear.
static bool cells_fit(const struct table_kind *kind, const struct shape *shape,
                      const uint8_t *cells, size_t length) {
    unsigned used = shape->bits * kind->bits_per_cell % 8;
    return cell_bytes(kind, shape) == length && (!used || cells[length - 1] >> used == 0);
}

void *table_from_bytes(const struct table_kind *kind, const uint8_t *bytes, size_t length,
                       urlsieve_status *status) {
    *status = filter_check_sealed(&kind->label, HEADER_BYTES, bytes, length);
    if (*status) {
        return NULL;
    }
    struct shape shape;
    const uint8_t *cells = bytes + HEADER_BYTES;
    size_t size = length - HEADER_BYTES - FILTER_CHECKSUM_BYTES;
    if (!shape_read(&shape, bytes + SHAPE_OFFSET) || !cells_fit(kind, &shape, cells, size)) {
        *status = URLSIEVE_DAMAGED;
        return NULL;
    }
    struct table *table = table_new(kind, shape, status);
    if (table) {
        memcpy(table->cells, cells, size);
    }
    return table;
}

urlsieve_status table_to_bytes(const struct table_kind *kind, const struct table *table,
                               uint8_t **bytes, size_t *length) {
    size_t size = (size_t)cell_bytes(kind, &table->shape);
    *length = HEADER_BYTES + size + FILTER_CHECKSUM_BYTES;
    *bytes = malloc(*length);
    if (!*bytes) {
        return URLSIEVE_NO_MEMORY;
    }
    memset(*bytes, 0, HEADER_BYTES);
    memcpy(*bytes, &kind->label, sizeof kind->label);
    shape_write(&table->shape, *bytes + SHAPE_OFFSET);
    memcpy(*bytes + HEADER_BYTES, table->cells, size);
    filter_seal(*bytes, *length);
    return URLSIEVE_OK;
}
