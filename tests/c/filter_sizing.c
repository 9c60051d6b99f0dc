#include "core/bloom/sizing.h"

#include "filter_support.h"

static double measure_error_rate(const struct shape *shape, uint64_t keys, uint64_t tries) {
    uint8_t *bits = filter_allocate(shape_filter_bytes(shape));
    for (uint64_t key = 0; key < keys; key++) {
        probe_add(shape, bits, filter_hash(KEY(key)));
    }
    uint64_t hits = 0;
    for (uint64_t i = 0; i < tries; i++) {
        hits += probe_has(shape, bits, filter_hash(KEY(ABSENT_KEYS + i)));
    }
    free(bits);
    return (double)hits / (double)tries;
}

static void assert_predicted(const struct shape *shape, uint64_t keys) {
    double predicted = sizing_error_rate(shape, keys);
    double measured = measure_error_rate(shape, keys, (uint64_t)(2500 / predicted));
    assert_true(fabs(measured / predicted - 1) < 0.08); // four deviations of 2,500 hits
}

TEST(measured_rates_match_the_prediction) {
    const double rates[] = {0.5, 0.1, 0.01, 0.001, 0.0002};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct shape shape;
        assert_true(sizing_choose(200000, rates[i], &shape));
        assert_predicted(&shape, 200000);
    }
    assert_predicted(&(struct shape){1000003, 7, .scattered = true}, 100000);
}

TEST(no_smaller_shape_meets_the_rate) {
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        uint64_t capacity = 1 + random_below(&seed, UINT64_C(2) << random_below(&seed, 26));
        double rate = pow(0.1, 0.05 + (double)random_below(&seed, 1000) / 100);
        struct shape shape;
        assert_true(sizing_choose(capacity, rate, &shape));
        assert_true(sizing_error_rate(&shape, capacity) <= rate);
        shape.bits -= BLOCK_BITS;
        uint32_t most_hashes = shape.hashes + 3;
        for (shape.hashes = 1; shape.bits && shape.hashes <= most_hashes; shape.hashes++) {
            assert_true(sizing_error_rate(&shape, capacity) > rate);
        }
    }
}

TEST(very_low_rates_take_the_textbook_room) {
    struct shape shape;
    assert_true(sizing_choose(1000000, 1e-9, &shape));
    assert_true((double)shape.bits < 1.005 * 1000000 * log(1e9) / (M_LN2 * M_LN2));
}

TEST(impossible_targets_are_refused) {
    struct shape shape;
    const double rates[] = {0, 1, -0.5, NAN, INFINITY, 1e-18 /* below what 64 bits tell apart */};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_false(sizing_choose(1000, rates[i], &shape));
    }
    assert_false(sizing_choose(SHAPE_MAX_BITS, 0.01, &shape));
    assert_false(sizing_choose(UINT64_MAX, 0.01, &shape));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measured_rates_match_the_prediction),
        cmocka_unit_test(no_smaller_shape_meets_the_rate),
        cmocka_unit_test(very_low_rates_take_the_textbook_room),
        cmocka_unit_test(impossible_targets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
