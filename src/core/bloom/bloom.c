// The plain Bloom filter of urlsieve.h.
#include "core/bloom/cell_array.h"
#include "core/bloom/sizing.h"

#include <stdlib.h>

// A batch asks for this many keys' cache lines before it needs the first.
enum {
    LOOKAHEAD = 32
};

const struct cell_kind BLOOM_CELLS = {{"USVBLOOM", FILTER_FORMAT_VERSION}, 1};

urlsieve_status urlsieve_bloom_new(uint64_t capacity, double error_rate, urlsieve_bloom **filter) {
    urlsieve_status status;
    *filter = cell_array_new_for(&BLOOM_CELLS, capacity, error_rate, &status);
    return status;
}

urlsieve_status urlsieve_bloom_new_with_bits(uint64_t bits, uint32_t hashes,
                                             urlsieve_bloom **filter) {
    urlsieve_status status;
    *filter =
        cell_array_new(&BLOOM_CELLS, (struct shape){bits, hashes, .scattered = true}, &status);
    return status;
}

void urlsieve_bloom_free(urlsieve_bloom *filter) {
    free(filter);
}

void urlsieve_bloom_add(urlsieve_bloom *filter, const void *key, size_t length) {
    probe_add(&filter->array.shape, filter->array.cells, filter_hash(key, length));
}

bool urlsieve_bloom_has(const urlsieve_bloom *filter, const void *key, size_t length) {
    return probe_has(&filter->array.shape, filter->array.cells, filter_hash(key, length));
}

// Hashes the first few keys and returns how many.
static size_t look_ahead(const struct cell_array *array, const urlsieve_key *keys, size_t count,
                         uint64_t hashes[LOOKAHEAD]) {
    count = count < LOOKAHEAD ? count : LOOKAHEAD;
    for (size_t i = 0; i < count; i++) {
        hashes[i] = filter_hash(keys[i].bytes, keys[i].length);
    }
    for (size_t i = 0; i < count; i++) {
        probe_prefetch(&array->shape, array->cells, hashes[i]);
    }
    return count;
}

void urlsieve_bloom_add_many(urlsieve_bloom *filter, const urlsieve_key *keys, size_t count) {
    uint64_t hashes[LOOKAHEAD];
    for (size_t done = 0; done < count; done += LOOKAHEAD) {
        size_t ready = look_ahead(&filter->array, keys + done, count - done, hashes);
        for (size_t i = 0; i < ready; i++) {
            probe_add(&filter->array.shape, filter->array.cells, hashes[i]);
        }
    }
}

void urlsieve_bloom_has_many(const urlsieve_bloom *filter, const urlsieve_key *keys, size_t count,
                             bool *answers) {
    uint64_t hashes[LOOKAHEAD];
    for (size_t done = 0; done < count; done += LOOKAHEAD) {
        size_t ready = look_ahead(&filter->array, keys + done, count - done, hashes);
        for (size_t i = 0; i < ready; i++) {
            answers[done + i] = probe_has(&filter->array.shape, filter->array.cells, hashes[i]);
        }
    }
}

urlsieve_status urlsieve_bloom_union(urlsieve_bloom *filter, const urlsieve_bloom *other) {
    if (!shape_equals(&filter->array.shape, &other->array.shape)) {
        return URLSIEVE_SHAPES_DIFFER;
    }
    uint8_t *into = filter->array.cells;
    const uint8_t *from = other->array.cells;
    for (size_t i = 0, size = shape_filter_bytes(&filter->array.shape); i < size; i += 8) {
        store_u64(into + i, load_u64(into + i) | load_u64(from + i));
    }
    return URLSIEVE_OK;
}

uint64_t urlsieve_bloom_bits(const urlsieve_bloom *filter) {
    return filter->array.shape.bits;
}

uint32_t urlsieve_bloom_hashes(const urlsieve_bloom *filter) {
    return filter->array.shape.hashes;
}

COMPACT static uint64_t count_set_bits(const uint8_t *bits, uint64_t count) {
    uint64_t total = 0;
    for (uint64_t done = 0; done < count; done += 64) {
        total += (uint64_t)__builtin_popcountll(load_u64(bits + done / 8));
    }
    return total;
}

uint64_t urlsieve_bloom_estimated_count(const urlsieve_bloom *filter) {
    const struct cell_array *array = &filter->array;
    return sizing_estimate_keys(&array->shape, count_set_bits(array->cells, array->shape.bits));
}

// Exact for the bits as they are: the mean, over the blocks, of a block's fill to the power of the
// number of hashes. A scattered filter is one big block.
COMPACT double urlsieve_bloom_current_error_rate(const urlsieve_bloom *filter) {
    const struct shape *shape = &filter->array.shape;
    uint64_t reach = shape_reach(shape);
    double total = 0;
    for (uint64_t first = 0; first < shape->bits; first += reach) {
        double fill =
            (double)count_set_bits(filter->array.cells + first / 8, reach) / (double)reach;
        double all_set = 1;
        for (uint32_t i = 0; i < shape->hashes; i++) {
            all_set *= fill;
        }
        total += all_set;
    }
    return total * (double)reach / (double)shape->bits;
}

void urlsieve_bloom_positions(const urlsieve_bloom *filter, const void *key, size_t length,
                              uint64_t *positions) {
    probe_positions(&filter->array.shape, filter_hash(key, length), positions);
}

urlsieve_status urlsieve_bloom_test_positions(const urlsieve_bloom *filter,
                                              const uint64_t *positions, size_t count) {
    bool all_set = true;
    for (size_t i = 0; i < count; i++) {
        if (positions[i] >= filter->array.shape.bits) {
            return URLSIEVE_BAD_POSITION;
        }
        all_set &= bit_is_set(filter->array.cells, positions[i]);
    }
    return all_set ? URLSIEVE_OK : URLSIEVE_ABSENT;
}

urlsieve_status urlsieve_bloom_add_positions(urlsieve_bloom *filter, const uint64_t *positions,
                                             size_t count) {
    if (urlsieve_bloom_test_positions(filter, positions, count) == URLSIEVE_BAD_POSITION) {
        return URLSIEVE_BAD_POSITION;
    }
    for (size_t i = 0; i < count; i++) {
        bit_set(filter->array.cells, positions[i]);
    }
    return URLSIEVE_OK;
}

urlsieve_status urlsieve_bloom_to_bytes(const urlsieve_bloom *filter, uint8_t **bytes,
                                        size_t *length) {
    return cell_array_to_bytes(&BLOOM_CELLS, &filter->array, bytes, length);
}

urlsieve_status urlsieve_bloom_from_bytes(const void *bytes, size_t length,
                                          urlsieve_bloom **filter) {
    urlsieve_status status;
    *filter = cell_array_from_bytes(&BLOOM_CELLS, bytes, length, &status);
    return status;
}
