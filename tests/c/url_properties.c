// Holds seeded URLs to the URL fuzz target's properties: above all, that the vector paths and the
// general ones agree.
#include "../fuzz/url.c" // NOLINT(bugprone-suspicious-include)
#include "filter_support.h"

static const char *const starts[] = {"", "http://", "https://", "https://", "HTTP://", "ws://u@"};
static const char *const in_hosts[] = {"a",  "bc",  "example", "0123456789abcd",
                                       ".",  ".",   ".",       "-",
                                       "_",  "0",   "255",     "01",
                                       "A",  "%41", "é",       "1.2",
                                       "0x", "3.4"};
static const char *const after_hosts[] = {"", "/", "/", "/", "?", "#", ":80/", ":", ":8x", "\\"};
static const char *const in_paths[] = {
    "/", "/",  "a", "Bc", "0123456789abcd", "x.y", "x=y", ".", "?", "&", "amp;", "%2e", "%25", "#",
    " ", "\t", "é", "\\"};

#define APPEND_SOME(out, seed, pieces, count)                                                      \
    for (uint64_t left = count; left; left--) {                                                    \
        buffer_append_span(out, span_of((pieces)[random_below(seed, COUNT_OF(pieces))]));          \
    }

TEST(seeded_urls_have_the_properties) {
    uint64_t seed = 1;
    struct buffer input = {0};
    for (int round = 0; round < 20000; round++) {
        input.length = 0;
        APPEND_SOME(&input, &seed, starts, 1)
        APPEND_SOME(&input, &seed, in_hosts, 1 + random_below(&seed, round % 8 ? 5 : 30))
        APPEND_SOME(&input, &seed, after_hosts, 1)
        APPEND_SOME(&input, &seed, in_paths, random_below(&seed, 6))
        // The URL is the entry and a little more, so that it is often covered.
        size_t entry_length = input.length;
        buffer_append_span(&input, SPAN("\n~~\n"));
        assert_non_null(buffer_reserve(&input, entry_length));
        buffer_append(&input, input.data, entry_length);
        APPEND_SOME(&input, &seed, in_paths, random_below(&seed, 12))
        LLVMFuzzerTestOneInput((const uint8_t *)buffer_span(&input).data, input.length);
    }
    buffer_free(&input);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeded_urls_have_the_properties)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
