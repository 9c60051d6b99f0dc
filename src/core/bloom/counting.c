// The counting Bloom filter of urlsieve.h.
#include "core/bloom/cell_array.h"
#include "core/bloom/counters.h"

#include <stdlib.h>

static const struct cell_kind COUNTING_CELLS = {{"USVCOUNT", FILTER_FORMAT_VERSION}, COUNTER_BITS};

urlsieve_status urlsieve_counting_new(uint64_t capacity, double error_rate,
                                      urlsieve_counting **filter) {
    urlsieve_status status;
    *filter = cell_array_new_for(&COUNTING_CELLS, capacity, error_rate, &status);
    return status;
}

urlsieve_status urlsieve_counting_new_with_counters(uint64_t counters, uint32_t hashes,
                                                    urlsieve_counting **filter) {
    urlsieve_status status;
    struct shape shape = {counters, hashes, .scattered = true};
    *filter = cell_array_new(&COUNTING_CELLS, shape, &status);
    return status;
}

void urlsieve_counting_free(urlsieve_counting *filter) {
    free(filter);
}

void urlsieve_counting_add(urlsieve_counting *filter, const void *key, size_t length) {
    counters_change(&filter->array.shape, filter->array.cells, filter_hash(key, length), 1);
}

bool urlsieve_counting_has(const urlsieve_counting *filter, const void *key, size_t length) {
    return counters_have(&filter->array.shape, filter->array.cells, filter_hash(key, length));
}

urlsieve_status urlsieve_counting_remove(urlsieve_counting *filter, const void *key,
                                         size_t length) {
    uint64_t hash = filter_hash(key, length);
    if (!counters_hold(&filter->array.shape, filter->array.cells, hash)) {
        return URLSIEVE_ABSENT;
    }
    counters_change(&filter->array.shape, filter->array.cells, hash, -1);
    return URLSIEVE_OK;
}

urlsieve_status urlsieve_counting_to_bloom(const urlsieve_counting *filter,
                                           urlsieve_bloom **bloom) {
    urlsieve_status status;
    *bloom = cell_array_new(&BLOOM_CELLS, filter->array.shape, &status);
    if (*bloom) {
        counters_project(&filter->array.shape, filter->array.cells, (*bloom)->array.cells);
    }
    return status;
}

urlsieve_status urlsieve_counting_to_bytes(const urlsieve_counting *filter, uint8_t **bytes,
                                           size_t *length) {
    return cell_array_to_bytes(&COUNTING_CELLS, &filter->array, bytes, length);
}

urlsieve_status urlsieve_counting_from_bytes(const void *bytes, size_t length,
                                             urlsieve_counting **filter) {
    urlsieve_status status;
    *filter = cell_array_from_bytes(&COUNTING_CELLS, bytes, length, &status);
    return status;
}
