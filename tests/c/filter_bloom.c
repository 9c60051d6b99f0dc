#include "filter_support.h"

static urlsieve_bloom *bloom_of_range(double error_rate, uint64_t first, uint64_t end) {
    urlsieve_bloom *filter;
    assert_ok(urlsieve_bloom_new(20000, error_rate, &filter));
    for (uint64_t key = first; key < end; key++) {
        urlsieve_bloom_add(filter, KEY(key));
    }
    return filter;
}

TEST(the_textbook_case_passes_by_position) {
    const uint64_t keys[][2] = {{7, 6}, {7, 3}, {6, 2}, {5, 6}, {6, 5}, {6, 4}};
    urlsieve_bloom *filter;
    assert_ok(urlsieve_bloom_new_with_bits(8, 2, &filter));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_ok(urlsieve_bloom_add_positions(filter, keys[i], 2));
    }
    assert_ok(urlsieve_bloom_test_positions(filter, (uint64_t[]){6, 2}, 2));
    assert_int_equal(urlsieve_bloom_test_positions(filter, (uint64_t[]){4, 0}, 2), URLSIEVE_ABSENT);

    assert_int_equal(urlsieve_bloom_add_positions(filter, (uint64_t[]){0, 8}, 2),
                     URLSIEVE_BAD_POSITION);
    assert_int_equal(urlsieve_bloom_test_positions(filter, (uint64_t[]){0}, 1), URLSIEVE_ABSENT);
    urlsieve_bloom_free(filter);
}

TEST(single_batch_and_by_position_calls_agree) {
    enum {
        COUNT = 50001,
        ADDED = 30001
    };
    static uint64_t numbers[COUNT];
    static urlsieve_key keys[COUNT];
    static bool answers[COUNT];
    for (uint64_t i = 0; i < COUNT; i++) {
        numbers[i] = i;
        keys[i] = (urlsieve_key){&numbers[i], sizeof numbers[i]};
    }
    const double rates[] = {0.6, 0.2, 0.05, 0.01, 1e-4, 1e-9};
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        urlsieve_bloom *single = bloom_of_range(rates[r], 0, ADDED);
        urlsieve_bloom *batch = bloom_of_range(rates[r], 0, 0);
        urlsieve_bloom_add_many(batch, keys, ADDED);
        urlsieve_bloom_has_many(batch, keys, COUNT, answers);
        for (uint64_t key = 0; key < COUNT; key++) {
            uint64_t positions[URLSIEVE_MAX_HASHES];
            urlsieve_bloom_positions(single, KEY(key), positions);
            assert_true(answers[key] || key >= ADDED);
            assert_int_equal(urlsieve_bloom_has(single, KEY(key)), answers[key]);
            assert_int_equal(
                urlsieve_bloom_test_positions(single, positions, urlsieve_bloom_hashes(single)),
                answers[key] ? URLSIEVE_OK : URLSIEVE_ABSENT);
        }
        urlsieve_bloom_free(single);
        urlsieve_bloom_free(batch);
    }
}

TEST(a_union_has_both_sets_and_counts_shared_keys_once) {
    urlsieve_bloom *filter = bloom_of_range(0.01, 0, 12000);
    urlsieve_bloom *other = bloom_of_range(0.01, 8000, 20000);
    urlsieve_bloom *unlike = bloom_of_range(0.02, 0, 0);
    assert_int_equal(urlsieve_bloom_union(filter, unlike), URLSIEVE_SHAPES_DIFFER);
    assert_ok(urlsieve_bloom_union(filter, other));
    for (uint64_t key = 0; key < 20000; key++) {
        assert_true(urlsieve_bloom_has(filter, KEY(key)));
    }
    assert_in_range(urlsieve_bloom_estimated_count(filter), 19800, 20200);
    urlsieve_bloom_free(filter);
    urlsieve_bloom_free(other);
    urlsieve_bloom_free(unlike);
}

TEST(the_current_error_rate_is_the_measured_one) {
    for (uint64_t count = 0; count <= 60000; count += 20000) {
        urlsieve_bloom *filter = bloom_of_range(0.01, 0, count);
        double hits = 0;
        for (uint64_t i = 0; i < 200000; i++) {
            hits += urlsieve_bloom_has(filter, KEY(ABSENT_KEYS + i));
        }
        double expected = urlsieve_bloom_current_error_rate(filter) * 200000;
        assert_true(fabs(hits - expected) <= 4 * sqrt(expected));
        urlsieve_bloom_free(filter);
    }
}

TEST(bad_arguments_are_named) {
    urlsieve_bloom *filter;
    assert_int_equal(urlsieve_bloom_new(0, 0.01, &filter), URLSIEVE_BAD_CAPACITY);
    assert_int_equal(urlsieve_bloom_new(10, 1, &filter), URLSIEVE_BAD_ERROR_RATE);
    assert_int_equal(urlsieve_bloom_new(10, NAN, &filter), URLSIEVE_BAD_ERROR_RATE);
    assert_int_equal(urlsieve_bloom_new(SHAPE_MAX_BITS, 0.01, &filter), URLSIEVE_TOO_LARGE);
    assert_int_equal(urlsieve_bloom_new_with_bits(0, 1, &filter), URLSIEVE_BAD_SHAPE);
    assert_int_equal(urlsieve_bloom_new_with_bits(8, 65, &filter), URLSIEVE_BAD_SHAPE);
    assert_null(filter);
}

// Loads a 13-bit filter in which one byte was changed before the checksum was made.
static urlsieve_status load_with_byte(size_t offset, uint8_t value) {
    urlsieve_bloom *filter;
    uint8_t *bytes;
    size_t length;
    assert_ok(urlsieve_bloom_new_with_bits(13, 2, &filter));
    assert_ok(urlsieve_bloom_to_bytes(filter, &bytes, &length));
    urlsieve_bloom_free(filter);
    bytes[offset] = value;
    filter_seal(bytes, length);
    urlsieve_status status = urlsieve_bloom_from_bytes(bytes, length, &filter);
    urlsieve_bloom_free(filter);
    free(bytes);
    return status;
}

TEST(a_good_checksum_does_not_excuse_bad_fields) {
    assert_int_equal(load_with_byte(0, 'X'), URLSIEVE_WRONG_FORMAT);
    assert_int_equal(load_with_byte(8, 2), URLSIEVE_UNKNOWN_VERSION);
    assert_int_equal(load_with_byte(16, 17), URLSIEVE_DAMAGED);   // more bits than there are
    assert_int_equal(load_with_byte(24, 0), URLSIEVE_DAMAGED);    // no hashes
    assert_int_equal(load_with_byte(28, 0), URLSIEVE_DAMAGED);    // blocked, but not a whole block
    assert_int_equal(load_with_byte(33, 0x20), URLSIEVE_DAMAGED); // bit 13
    assert_ok(load_with_byte(33, 0x10));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_case_passes_by_position),
        cmocka_unit_test(single_batch_and_by_position_calls_agree),
        cmocka_unit_test(a_union_has_both_sets_and_counts_shared_keys_once),
        cmocka_unit_test(the_current_error_rate_is_the_measured_one),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(a_good_checksum_does_not_excuse_bad_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
