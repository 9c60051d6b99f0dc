// The three filters' `from_bytes`. tests/fixtures/filters-v1 holds seeds.
#include "filter_support.h"

static void use_bloom(urlsieve_bloom *filter) {
    require(urlsieve_bloom_current_error_rate(filter) <= 1);
    urlsieve_bloom_estimated_count(filter);
    urlsieve_bloom_add(filter, "key", 3);
    require(!urlsieve_bloom_union(filter, filter) && urlsieve_bloom_has(filter, "key", 3));
    urlsieve_bloom_free(filter);
}

static void load_as_each_kind(const uint8_t *data, size_t size) {
    urlsieve_bloom *bloom;
    if (!urlsieve_bloom_from_bytes(data, size, &bloom)) {
        use_bloom(bloom);
    }
    urlsieve_counting *counting;
    if (!urlsieve_counting_from_bytes(data, size, &counting)) {
        urlsieve_counting_remove(counting, "other", 5);
        urlsieve_counting_add(counting, "key", 3);
        require(!urlsieve_counting_to_bloom(counting, &bloom) &&
                urlsieve_bloom_has(bloom, "key", 3));
        require(!urlsieve_counting_remove(counting, "key", 3));
        use_bloom(bloom);
        urlsieve_counting_free(counting);
    }
    urlsieve_scalable *scalable;
    if (!urlsieve_scalable_from_bytes(data, size, &scalable)) {
        use_scalable(scalable);
        uint8_t *bytes;
        require(!urlsieve_scalable_to_bytes(scalable, &bytes, &size));
        urlsieve_scalable_free(scalable);
        require(!urlsieve_scalable_from_bytes(bytes, size, &scalable));
        urlsieve_scalable_free(scalable);
        free(bytes);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    load_as_each_kind(data, size);
    if (size >= FILTER_CHECKSUM_BYTES) {
        uint8_t *sealed = malloc(size);
        filter_seal(memcpy(sealed, data, size), size);
        load_as_each_kind(sealed, size);
        free(sealed);
    }
    return 0;
}
