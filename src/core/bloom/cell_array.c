#include "core/bloom/cell_array.h"

#include "core/bloom/sizing.h"

#include <stdlib.h>

enum {
    SHAPE_OFFSET = 16,
    HEADER_BYTES = SHAPE_OFFSET + SHAPE_BYTES,
};

static uint64_t cell_bytes(const struct cell_kind *kind, const struct shape *shape) {
    return (shape->bits * kind->bits_per_cell + 7) / 8;
}

COMPACT void *cell_array_new(const struct cell_kind *kind, struct shape shape,
                             urlsieve_status *status) {
    if (!shape_is_valid(&shape)) {
        *status = URLSIEVE_BAD_SHAPE;
        return NULL;
    }
    struct cell_array *array = filter_allocate(BLOCK_BYTES + cell_bytes(kind, &shape));
    if (array) {
        *array = (struct cell_array){shape, (uint8_t *)array + BLOCK_BYTES};
    }
    *status = array ? URLSIEVE_OK : URLSIEVE_NO_MEMORY;
    return array;
}

void *cell_array_new_for(const struct cell_kind *kind, uint64_t capacity, double error_rate,
                         urlsieve_status *status) {
    struct shape shape;
    *status = filter_check_target(capacity, error_rate);
    if (!*status && !sizing_choose(capacity, error_rate, &shape)) {
        *status = URLSIEVE_TOO_LARGE;
    }
    return *status ? NULL : cell_array_new(kind, shape, status);
}

// Whether the cells fill the bytes exactly, and leave the rest of the last byte clear.
static bool cells_fit(const struct cell_kind *kind, const struct shape *shape, const uint8_t *cells,
                      size_t length) {
    unsigned used = shape->bits * kind->bits_per_cell % 8;
    return cell_bytes(kind, shape) == length && (!used || cells[length - 1] >> used == 0);
}

void *cell_array_from_bytes(const struct cell_kind *kind, const uint8_t *bytes, size_t length,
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
    struct cell_array *array = cell_array_new(kind, shape, status);
    if (array) {
        memcpy(array->cells, cells, size);
    }
    return array;
}

urlsieve_status cell_array_to_bytes(const struct cell_kind *kind, const struct cell_array *array,
                                    uint8_t **bytes, size_t *length) {
    size_t size = (size_t)cell_bytes(kind, &array->shape);
    *length = HEADER_BYTES + size + FILTER_CHECKSUM_BYTES;
    *bytes = malloc(*length);
    if (!*bytes) {
        return URLSIEVE_NO_MEMORY;
    }
    memset(*bytes, 0, HEADER_BYTES);
    memcpy(*bytes, &kind->label, sizeof kind->label);
    shape_write(&array->shape, *bytes + SHAPE_OFFSET);
    memcpy(*bytes + HEADER_BYTES, array->cells, size);
    filter_seal(*bytes, *length);
    return URLSIEVE_OK;
}
