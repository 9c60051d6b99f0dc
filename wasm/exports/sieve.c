// Checks against one filter.
#include "batch.h"
#include "core/match/match.h"
#include "core/wire/delta.h"
#include "session.h"

// Each step repeats the path before it, so the misses of a padded URL could fill gigabytes.
enum {
    MOST_BYTES_WITH_MISSES = 1024 * 1024
};

static struct sieve sieve;

// NULL, or what is wrong with the bytes.
EXPORT(sieve_open)
const char *export_sieve_open(const char *bytes, size_t length, bool is_verified) {
    return sieve_open(&sieve, (struct span){bytes, length}, is_verified);
}

EXPORT(match_cause) const char *export_match_cause(enum match match) {
    return match_cause(match);
}

EXPORT(match) enum match export_match(const char *url, size_t length) {
    return match_url(&sieve, &parser, (struct span){url, length});
}

// False when the URLs must come one by one.
EXPORT(match_batch) bool export_match_batch(const char *joined, size_t length, size_t count) {
    struct span urls[BATCH_TEXTS];
    if (!batch_split((struct span){joined, length}, count, urls)) {
        return false;
    }
    match_urls(&sieve, &parser, urls, count, batch.answers);
    return true;
}

static void append_number(uint64_t number, char separator) {
    if (number >= 10) {
        append_number(number / 10, 0);
    }
    buffer_append(&output, (char[]){(char)('0' + number % 10), separator}, separator ? 2 : 1);
}

static void append_bits(uint64_t hash) {
    for (const struct sieve_stage *stage = sieve.stages; stage < sieve.stages + sieve.stage_count;
         stage++) {
        struct probe probe = probe_start(&stage->shape, hash);
        for (uint32_t i = 0; i < stage->shape.hashes; i++) {
            uint64_t position = probe_next(&probe);
            append_number(position * 2 + bit_is_set(stage->bits, position), ',');
        }
        buffer_append_byte(&output, ';');
    }
}

static bool append_probe(void *with_misses, const struct probed *probed) {
    if ((with_misses && output.length < MOST_BYTES_WITH_MISSES) || probed_is_candidate(probed)) {
        append_number(probed->kind, ' ');
        append_number(probed->hit, ' ');
        append_number(probed->is_exception, ' ');
        if (with_misses) {
            append_bits(probed->expression.hash);
        }
        buffer_append_byte(&output, ' ');
        expression_append(&output, &probed->expression);
        buffer_append_byte(&output, '\n');
    }
    return true;
}

// Outputs a line a probe: "KIND HIT EXCEPTION BITS EXPRESSION". BITS, with misses only, is twice
// each position plus its value, with ',' after each and ';' after each stage.
EXPORT(trace) enum match export_trace(const char *url, size_t length, bool with_misses) {
    fresh_output();
    return match_trace(&sieve, &parser, (struct span){url, length}, append_probe,
                       with_misses ? &sieve : NULL);
}

// `result` may be `current` for bits, but not for lines.
EXPORT(apply_delta)
bool export_apply_delta(bool of_lines, const char *current, size_t current_length,
                        const char *delta, size_t delta_length, char *result, size_t length) {
    return (of_lines ? line_delta_apply : bit_delta_apply)(
        (struct span){current, current_length}, (struct span){delta, delta_length}, result, length);
}
