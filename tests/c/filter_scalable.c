#include "core/bloom/scalable.h"
#include "core/bloom/sizing.h"

#include "filter_support.h"

struct added {
    uint64_t key;
    uint64_t id;
};

// Goes through bytes or through a file.
static urlsieve_scalable *reopen(urlsieve_scalable *filter, bool to_file) {
    if (to_file) {
        if (!filter->backing) {
            assert_ok(urlsieve_scalable_save(filter, "filter"));
        }
        urlsieve_scalable_free(filter);
        return open_filter("filter", URLSIEVE_WRITE);
    }
    uint8_t *bytes;
    size_t length;
    assert_ok(urlsieve_scalable_to_bytes(filter, &bytes, &length));
    urlsieve_scalable_free(filter);
    assert_ok(urlsieve_scalable_from_bytes(bytes, length, &filter));
    free(bytes);
    return filter;
}

// High error rates make false hits in earlier stages, the case that loses keys, common.
TEST(no_key_of_an_exact_multiset_is_lost) {
    const double rates[] = {0.9, 0.3, 0.01, 1e-8};
    const uint64_t adds_per_id[] = {1, 40, 1500, UINT64_MAX};
    for (uint64_t round = 0; round < 48; round++) {
        uint64_t seed = round << 32;
        urlsieve_scalable *filter =
            NEW_SCALABLE(.capacity = 1 + random_below(&seed, 150), .error_rate = rates[round % 4],
                         .growth = 1.5, .tightening = 0.6);
        static struct added live[8000];
        size_t count = 0;
        uint64_t id = UINT64_C(1800000000000);
        for (size_t step = 1; step <= COUNT_OF(live); step++) {
            if (!count || random_below(&seed, 10) < (step % 4000 < 3000 ? 8 : 2)) {
                id += random_below(&seed, adds_per_id[round / 4 % 4]) == 0;
                uint64_t key = random_below(&seed, random_below(&seed, 8) ? 20000 : 10);
                assert_ok(urlsieve_scalable_add(filter, KEY(key), id));
                live[count++] = (struct added){key, id};
            } else {
                struct added *gone = &live[random_below(&seed, count)];
                assert_ok(urlsieve_scalable_remove(filter, KEY(gone->key), gone->id));
                *gone = live[--count];
            }
            if (step % 1000 == 0) {
                filter = reopen(filter, round % 3 == 0 && step % 3000);
                for (size_t i = 0; i < count; i++) {
                    assert_true(urlsieve_scalable_has(filter, KEY(live[i].key)));
                }
            }
        }
        assert_true(urlsieve_scalable_stage_count(filter) > 3);
        assert_int_equal(urlsieve_scalable_sequence(filter), COUNT_OF(live));
        urlsieve_scalable_free(filter);
    }
}

TEST(the_error_rate_holds_at_any_size_whether_or_not_ids_repeat) {
    for (uint64_t id_step = 0; id_step <= 1; id_step++) {
        urlsieve_scalable *filter = NEW_SCALABLE(.capacity = 500, .error_rate = 0.01);
        uint64_t key = 0;
        for (uint64_t size = 500; size <= 500000; size *= 10) {
            for (; key < size; key++) {
                assert_ok(urlsieve_scalable_add(filter, KEY(key), key * id_step));
            }
            assert_in_range(false_hits(filter, 200000), 1, 2000);
        }
        for (key = 0; key < 500000; key++) {
            assert_ok(urlsieve_scalable_remove(filter, KEY(key), key * id_step));
        }
        assert_int_equal(false_hits(filter, 200000), 0);
        urlsieve_scalable_free(filter);
    }
}

TEST(stuck_counters_do_not_raise_the_error_rate) {
    urlsieve_scalable *filter = NEW_SCALABLE(.capacity = 100, .error_rate = 0.01);
    for (uint64_t key = 0; key < 2000; key++) {
        for (int i = 0; i < 20; i++) {
            assert_ok(urlsieve_scalable_add(filter, KEY(key), key));
        }
        for (int i = 0; i < 20; i++) {
            assert_ok(urlsieve_scalable_remove(filter, KEY(key), key));
        }
    }
    assert_true(false_hits(filter, 100000) <= 1000);
    urlsieve_scalable_free(filter);
}

TEST(steady_churn_does_not_grow_it) {
    urlsieve_scalable *filter = NEW_SCALABLE(.capacity = 1000, .error_rate = 0.01);
    add_range(filter, 0, 1000);
    for (uint64_t key = 0; key < 50000; key++) {
        assert_ok(urlsieve_scalable_remove(filter, KEY(key), key));
        add_range(filter, key + 1000, key + 1001);
    }
    assert_int_equal(urlsieve_scalable_stage_count(filter), 1);
    urlsieve_scalable_free(filter);
}

TEST(grown_tenfold_it_takes_at_most_70_bits_a_key) {
    urlsieve_scalable *filter = NEW_SCALABLE(.capacity = 10000, .error_rate = 0.01);
    add_range(filter, 0, 100000);
    uint64_t capacity = 0;
    for (uint32_t i = 0; i < filter->attached; i++) {
        capacity += filter->stages[i]->capacity;
    }
    assert_true(scalable_offset(filter, filter->attached) * 8 <= 70 * capacity);
    urlsieve_scalable_free(filter);
}

TEST(options_shape_the_chain_within_the_error_rate) {
    urlsieve_scalable *filter =
        NEW_SCALABLE(.capacity = 12000, .error_rate = 0.0002, .first_share = 0.8,
                     .second_capacity = 1000, .sequence = 77);
    add_range(filter, 0, 12000);
    assert_int_equal(urlsieve_scalable_stage_count(filter), 1);
    add_range(filter, 12000, 18000);
    assert_int_equal(urlsieve_scalable_sequence(filter), 77 + 18000);

    const uint64_t capacities[] = {12000, 1000, 2000, 4000};
    assert_int_equal(urlsieve_scalable_stage_count(filter), COUNT_OF(capacities));
    double total = 0;
    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        assert_int_equal(filter->stages[i]->capacity, capacities[i]);
        total += sizing_error_rate(&filter->stages[i]->shape, capacities[i]);
        assert_true(total > 0.79 * 0.0002 && total < 0.0002);
    }
    urlsieve_scalable_free(filter);
}

TEST(a_batch_of_hashes_equals_single_adds) {
    urlsieve_scalable *single = NEW_SCALABLE(.capacity = 100, .error_rate = 0.01);
    urlsieve_scalable *batched = NEW_SCALABLE(.capacity = 100, .error_rate = 0.01);
    uint64_t hashes[1000];
    for (uint64_t key = 0; key < COUNT_OF(hashes); key++) {
        hashes[key] = filter_hash(KEY(key));
        assert_ok(urlsieve_scalable_add(single, KEY(key), 5));
    }
    assert_ok(scalable_add_hashes(batched, hashes, COUNT_OF(hashes), 5));
    assert_int_equal(scalable_add_hashes(batched, hashes, 20, 4), URLSIEVE_ID_WENT_BACK);
    assert_same_filter(single, batched);
    urlsieve_scalable_free(single);
    urlsieve_scalable_free(batched);
}

TEST(a_refused_operation_changes_nothing) {
    urlsieve_scalable_options options = {1, 0.01, .growth = 1};
    urlsieve_scalable *filter = new_scalable(options);
    urlsieve_scalable *expected = new_scalable(options);
    uint64_t key = 0;
    while (urlsieve_scalable_add(filter, KEY(key), key) == URLSIEVE_OK) {
        key++;
    }
    assert_int_equal(urlsieve_scalable_stage_count(filter), SCALABLE_MAX_STAGES);
    assert_int_equal(urlsieve_scalable_add(filter, KEY(key), key), URLSIEVE_TOO_LARGE);
    assert_int_equal(urlsieve_scalable_add(filter, KEY(0), 0), URLSIEVE_ID_WENT_BACK);
    assert_int_equal(urlsieve_scalable_remove(filter, KEY(key), 0), URLSIEVE_ABSENT);
    assert_int_equal(urlsieve_scalable_remove(filter, KEY(0), key), URLSIEVE_ABSENT);
    add_range(expected, 0, key);
    assert_same_filter(filter, expected);
    urlsieve_scalable_free(filter);
    urlsieve_scalable_free(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_of_an_exact_multiset_is_lost),
        cmocka_unit_test(the_error_rate_holds_at_any_size_whether_or_not_ids_repeat),
        cmocka_unit_test(stuck_counters_do_not_raise_the_error_rate),
        cmocka_unit_test(steady_churn_does_not_grow_it),
        cmocka_unit_test(grown_tenfold_it_takes_at_most_70_bits_a_key),
        cmocka_unit_test(options_shape_the_chain_within_the_error_rate),
        cmocka_unit_test(a_batch_of_hashes_equals_single_adds),
        cmocka_unit_test(a_refused_operation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
