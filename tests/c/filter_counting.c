#include "core/bloom/counters.h"

#include "filter_support.h"

enum {
    KEYS = 300
};

static void assert_holds(const urlsieve_counting *filter, const unsigned copies[KEYS]) {
    urlsieve_bloom *bloom;
    assert_ok(urlsieve_counting_to_bloom(filter, &bloom));
    for (uint64_t key = 0; key < 4 * KEYS; key++) {
        bool has = urlsieve_counting_has(filter, KEY(key));
        assert_true(has || key >= KEYS || !copies[key]);
        assert_int_equal(urlsieve_bloom_has(bloom, KEY(key)), has);
    }
    urlsieve_bloom_free(bloom);
}

static urlsieve_counting *through_bytes(urlsieve_counting *filter) {
    uint8_t *bytes;
    size_t length;
    assert_ok(urlsieve_counting_to_bytes(filter, &bytes, &length));
    urlsieve_counting_free(filter);
    assert_ok(urlsieve_counting_from_bytes(bytes, length, &filter));
    free(bytes);
    return filter;
}

TEST(no_key_of_an_exact_multiset_is_lost) {
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round << 32;
        uint64_t size = 1 + random_below(&seed, 1500);
        urlsieve_counting *filter;
        assert_ok(round % 2 ? urlsieve_counting_new(size, 0.3 / (double)(round * round), &filter)
                            : urlsieve_counting_new_with_counters(size, 1 + round / 4, &filter));
        unsigned copies[KEYS] = {0};
        for (int step = 1; step <= 6000; step++) {
            // Low keys come up often enough to saturate their counters.
            uint64_t key = random_below(&seed, 1 + random_below(&seed, KEYS));
            if (random_below(&seed, 6000) >= (uint64_t)step) {
                urlsieve_counting_add(filter, KEY(key));
                copies[key]++;
            } else if (copies[key]) {
                assert_ok(urlsieve_counting_remove(filter, KEY(key)));
                copies[key]--;
            }
            if (step % 500 == 0) {
                filter = through_bytes(filter);
                assert_holds(filter, copies);
            }
        }
        urlsieve_counting_free(filter);
    }
}

TEST(a_saturated_counter_is_never_decremented) {
    for (unsigned copies = 14; copies <= 16; copies++) {
        urlsieve_counting *filter;
        assert_ok(urlsieve_counting_new_with_counters(1, 1, &filter));
        for (unsigned i = 0; i < copies; i++) {
            urlsieve_counting_add(filter, KEY(i));
        }
        for (unsigned i = 0; i < copies; i++) {
            assert_ok(urlsieve_counting_remove(filter, KEY(i)));
        }
        assert_int_equal(urlsieve_counting_has(filter, KEY(0)), copies >= COUNTER_SATURATED);
        urlsieve_counting_free(filter);
    }
}

// In two counters, a key that wants one of them twice tests positive but cannot be there.
TEST(removing_an_absent_key_changes_nothing) {
    int positive_but_absent = 0;
    for (uint64_t key = 0; key < 100; key++) {
        urlsieve_counting *filter;
        assert_ok(urlsieve_counting_new_with_counters(2, 2, &filter));
        urlsieve_counting_add(filter, KEY(key));
        bool positive = urlsieve_counting_has(filter, KEY(ABSENT_KEYS + key));
        if (urlsieve_counting_remove(filter, KEY(ABSENT_KEYS + key)) == URLSIEVE_ABSENT) {
            positive_but_absent += positive;
            assert_ok(urlsieve_counting_remove(filter, KEY(key)));
        }
        assert_false(urlsieve_counting_has(filter, KEY(key)));
        urlsieve_counting_free(filter);
    }
    assert_true(positive_but_absent > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_of_an_exact_multiset_is_lost),
        cmocka_unit_test(a_saturated_counter_is_never_decremented),
        cmocka_unit_test(removing_an_absent_key_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
