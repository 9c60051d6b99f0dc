// The filter family, for wasm/src/filters/bloom.js. Large integers come and go as doubles, which
// JavaScript has checked. A call that makes something returns its address, or a status negated.
#include "batch.h"
#include "core/bloom/scalable.h"
#include "export.h"

// What does not fit in arguments and results.
static union {
    uint64_t positions[URLSIEVE_MAX_HASHES];
    size_t byte_length;
} scratch;

static intptr_t made(urlsieve_status status, const void *address) {
    return status ? -(intptr_t)status : (intptr_t)address;
}

// The body of an export whose `call` leaves what it made in `result`.
#define RETURN_MADE(type, call)                                                                    \
    type *result = NULL;                                                                           \
    urlsieve_status status = call;                                                                 \
    return made(status, result)

EXPORT(filter_scratch) void *export_filter_scratch(void) {
    return &scratch;
}

EXPORT(status_text) const char *export_status_text(urlsieve_status status) {
    return urlsieve_status_text(status);
}

EXPORT(bloom_new) intptr_t export_bloom_new(double capacity, double error_rate) {
    RETURN_MADE(urlsieve_bloom, urlsieve_bloom_new(capacity, error_rate, &result));
}

EXPORT(bloom_new_with_size) intptr_t export_bloom_new_with_size(double bits, double hashes) {
    RETURN_MADE(urlsieve_bloom, urlsieve_bloom_new_with_bits(bits, hashes, &result));
}

EXPORT(bloom_from_bytes) intptr_t export_bloom_from_bytes(const void *bytes, size_t length) {
    RETURN_MADE(urlsieve_bloom, urlsieve_bloom_from_bytes(bytes, length, &result));
}

EXPORT(bloom_to_bytes) intptr_t export_bloom_to_bytes(const urlsieve_bloom *filter) {
    RETURN_MADE(uint8_t, urlsieve_bloom_to_bytes(filter, &result, &scratch.byte_length));
}

EXPORT(bloom_free) void export_bloom_free(urlsieve_bloom *filter) {
    urlsieve_bloom_free(filter);
}

EXPORT(bloom_add) void export_bloom_add(urlsieve_bloom *filter, const void *key, size_t length) {
    urlsieve_bloom_add(filter, key, length);
}

EXPORT(bloom_has)
bool export_bloom_has(const urlsieve_bloom *filter, const void *key, size_t length) {
    return urlsieve_bloom_has(filter, key, length);
}

// False when the keys must come one by one.
EXPORT(bloom_batch)
bool export_bloom_batch(urlsieve_bloom *filter, bool add, const char *joined, size_t length,
                        size_t count) {
    struct span texts[BATCH_TEXTS];
    urlsieve_key keys[BATCH_TEXTS];
    if (!batch_split((struct span){joined, length}, count, texts)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        keys[i] = (urlsieve_key){texts[i].data, texts[i].length};
    }
    if (add) {
        urlsieve_bloom_add_many(filter, keys, count);
    } else {
        urlsieve_bloom_has_many(filter, keys, count, (bool *)batch.answers);
    }
    return true;
}

// The other filter comes as bytes, since it may live in another instance.
EXPORT(bloom_union)
urlsieve_status export_bloom_union(urlsieve_bloom *filter, const void *bytes, size_t length) {
    urlsieve_bloom *other;
    urlsieve_status status = urlsieve_bloom_from_bytes(bytes, length, &other);
    status = status ? status : urlsieve_bloom_union(filter, other);
    urlsieve_bloom_free(other);
    return status;
}

EXPORT(bloom_bits) double export_bloom_bits(const urlsieve_bloom *filter) {
    return (double)urlsieve_bloom_bits(filter);
}

EXPORT(bloom_hashes) uint32_t export_bloom_hashes(const urlsieve_bloom *filter) {
    return urlsieve_bloom_hashes(filter);
}

EXPORT(bloom_estimated_count) double export_bloom_estimated_count(const urlsieve_bloom *filter) {
    return (double)urlsieve_bloom_estimated_count(filter);
}

EXPORT(bloom_error_rate) double export_bloom_error_rate(const urlsieve_bloom *filter) {
    return urlsieve_bloom_current_error_rate(filter);
}

EXPORT(bloom_positions)
void export_bloom_positions(const urlsieve_bloom *filter, const void *key, size_t length) {
    urlsieve_bloom_positions(filter, key, length, scratch.positions);
}

EXPORT(bloom_add_positions)
urlsieve_status export_bloom_add_positions(urlsieve_bloom *filter, const uint64_t *positions,
                                           size_t length) {
    return urlsieve_bloom_add_positions(filter, positions, length / sizeof *positions);
}

EXPORT(bloom_test_positions)
urlsieve_status export_bloom_test_positions(const urlsieve_bloom *filter, const uint64_t *positions,
                                            size_t length) {
    return urlsieve_bloom_test_positions(filter, positions, length / sizeof *positions);
}

EXPORT(counting_new) intptr_t export_counting_new(double capacity, double error_rate) {
    RETURN_MADE(urlsieve_counting, urlsieve_counting_new(capacity, error_rate, &result));
}

EXPORT(counting_new_with_size)
intptr_t export_counting_new_with_size(double counters, double hashes) {
    RETURN_MADE(urlsieve_counting, urlsieve_counting_new_with_counters(counters, hashes, &result));
}

EXPORT(counting_from_bytes) intptr_t export_counting_from_bytes(const void *bytes, size_t length) {
    RETURN_MADE(urlsieve_counting, urlsieve_counting_from_bytes(bytes, length, &result));
}

EXPORT(counting_to_bytes) intptr_t export_counting_to_bytes(const urlsieve_counting *filter) {
    RETURN_MADE(uint8_t, urlsieve_counting_to_bytes(filter, &result, &scratch.byte_length));
}

EXPORT(counting_to_bloom_bytes)
intptr_t export_counting_to_bloom_bytes(const urlsieve_counting *filter) {
    urlsieve_bloom *bloom;
    urlsieve_status status = urlsieve_counting_to_bloom(filter, &bloom);
    intptr_t bytes = status ? made(status, NULL) : export_bloom_to_bytes(bloom);
    urlsieve_bloom_free(bloom);
    return bytes;
}

EXPORT(counting_free) void export_counting_free(urlsieve_counting *filter) {
    urlsieve_counting_free(filter);
}

EXPORT(counting_add)
void export_counting_add(urlsieve_counting *filter, const void *key, size_t length) {
    urlsieve_counting_add(filter, key, length);
}

EXPORT(counting_has)
bool export_counting_has(const urlsieve_counting *filter, const void *key, size_t length) {
    return urlsieve_counting_has(filter, key, length);
}

EXPORT(counting_remove)
urlsieve_status export_counting_remove(urlsieve_counting *filter, const void *key, size_t length) {
    return urlsieve_counting_remove(filter, key, length);
}

EXPORT(scalable_new)
intptr_t export_scalable_new(double capacity, double error_rate, double growth, double tightening) {
    urlsieve_scalable_options options = {
        .capacity = capacity, .error_rate = error_rate, .growth = growth, .tightening = tightening};
    RETURN_MADE(urlsieve_scalable, urlsieve_scalable_new(&options, &result));
}

EXPORT(scalable_from_bytes) intptr_t export_scalable_from_bytes(const void *bytes, size_t length) {
    RETURN_MADE(urlsieve_scalable, urlsieve_scalable_from_bytes(bytes, length, &result));
}

EXPORT(scalable_to_bytes) intptr_t export_scalable_to_bytes(const urlsieve_scalable *filter) {
    RETURN_MADE(uint8_t, urlsieve_scalable_to_bytes(filter, &result, &scratch.byte_length));
}

EXPORT(scalable_free) void export_scalable_free(urlsieve_scalable *filter) {
    urlsieve_scalable_free(filter);
}

EXPORT(scalable_add)
urlsieve_status export_scalable_add(urlsieve_scalable *filter, const void *key, size_t length,
                                    double id) {
    return urlsieve_scalable_add(filter, key, length, id);
}

EXPORT(scalable_has)
bool export_scalable_has(const urlsieve_scalable *filter, const void *key, size_t length) {
    return urlsieve_scalable_has(filter, key, length);
}

EXPORT(scalable_remove)
urlsieve_status export_scalable_remove(urlsieve_scalable *filter, const void *key, size_t length,
                                       double id) {
    return urlsieve_scalable_remove(filter, key, length, id);
}

EXPORT(scalable_stages) uint32_t export_scalable_stages(const urlsieve_scalable *filter) {
    return urlsieve_scalable_stage_count(filter);
}

EXPORT(scalable_last_id) double export_scalable_last_id(const urlsieve_scalable *filter) {
    return (double)urlsieve_scalable_last_id(filter);
}

EXPORT(scalable_size) size_t export_scalable_size(const urlsieve_scalable *filter) {
    return scalable_offset(filter, filter->attached);
}
