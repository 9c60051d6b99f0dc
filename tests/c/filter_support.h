// What the tests of the filter family share. Keys are numbers, added as their eight bytes.
#pragma once

#include "core/bloom/filter_common.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define KEY(number) &(uint64_t){number}, sizeof(uint64_t)
#define assert_ok(call) assert_int_equal(call, URLSIEVE_OK)
#define TEST(name) static void name(__attribute__((unused)) void **state)

// Numbers from here up are never added.
#define ABSENT_KEYS (UINT64_C(1) << 60)

static inline uint64_t random_below(uint64_t *seed, uint64_t limit) {
    ++*seed;
    return hash_bytes(seed, sizeof *seed, 1) % limit;
}

// The arguments are fields of the options.
#define NEW_SCALABLE(...) new_scalable((urlsieve_scalable_options){__VA_ARGS__})

static inline urlsieve_scalable *new_scalable(urlsieve_scalable_options options) {
    urlsieve_scalable *filter;
    assert_ok(urlsieve_scalable_new(&options, &filter));
    return filter;
}

static inline void add_range(urlsieve_scalable *filter, uint64_t first, uint64_t end) {
    for (uint64_t key = first; key < end; key++) {
        assert_ok(urlsieve_scalable_add(filter, KEY(key), key));
    }
}

static inline void assert_has_range(const urlsieve_scalable *filter, uint64_t first, uint64_t end) {
    for (uint64_t key = first; key < end; key++) {
        assert_true(urlsieve_scalable_has(filter, KEY(key)));
    }
}

static inline uint64_t false_hits(const urlsieve_scalable *filter, uint64_t tries) {
    uint64_t hits = 0;
    for (uint64_t i = 0; i < tries; i++) {
        hits += urlsieve_scalable_has(filter, KEY(ABSENT_KEYS + i));
    }
    return hits;
}

static inline void assert_same_filter(const urlsieve_scalable *a, const urlsieve_scalable *b) {
    uint8_t *bytes[2];
    size_t length[2];
    assert_ok(urlsieve_scalable_to_bytes(a, &bytes[0], &length[0]));
    assert_ok(urlsieve_scalable_to_bytes(b, &bytes[1], &length[1]));
    assert_int_equal(length[0], length[1]);
    assert_true(memcmp(bytes[0], bytes[1], length[0]) == 0);
    free(bytes[0]);
    free(bytes[1]);
}

static inline urlsieve_scalable *open_filter(const char *path, urlsieve_access access) {
    urlsieve_scalable *filter;
    assert_ok(urlsieve_scalable_open(path, access, &filter));
    return filter;
}
