// Checks against one filter.
#include "batch.h"
#include "core/match/match.h"
#include "core/url/trail.h"
#include "core/wire/delta.h"
#include "session.h"

// Each step repeats the path before it, so the misses of a padded URL could fill gigabytes.
enum {
    MOST_BYTES_WITH_MISSES = 1024 * 1024
};

// NULL, or what is wrong with the bytes.
EXPORT(sieve_open)
const char *export_sieve_open(const char *bytes, size_t length, bool is_verified) {
    enum sieve_status status = sieve_read(&sieve, (struct span){bytes, length}, is_verified);
    return status ? sieve_status_text(status) : NULL;
}

EXPORT(sieve_stage_count) uint32_t export_sieve_stage_count(void) {
    return sieve.stage_count;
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

// What `trace` outputs for a probe. Its expression follows, and then its bits.
// wasm/src/match/probes.js knows the layout.
struct probe_head {
    uint8_t kind;
    bool hit, is_exception, any_case;
    uint32_t text_length;
    uint32_t bit_count;
};

struct probe_bit {
    uint32_t block;
    uint16_t position;
    uint8_t stage;
    bool is_set;
};

static void append_bits(uint64_t hash) {
    for (uint32_t i = 0; i < sieve.stage_count; i++) {
        const struct sieve_stage *stage = &sieve.stages[i];
        struct probe probe = probe_start(&stage->shape, hash);
        for (uint32_t left = stage->shape.hashes; left; left--) {
            uint64_t position = probe_next(&probe);
            struct probe_bit bit = {(uint32_t)(position / BLOCK_BITS), position % BLOCK_BITS,
                                    (uint8_t)i, bit_is_set(stage->bits, position)};
            buffer_append(&output, &bit, sizeof bit);
        }
    }
}

static void append_probe(const struct probed *probed, uint32_t bit_count) {
    const struct expression *expression = &probed->expression;
    struct probe_head head = {(uint8_t)probed->kind,
                              probed->hit,
                              probed->is_exception,
                              expression->any_case,
                              expression->host.length + expression->path.length,
                              bit_count};
    buffer_append(&output, &head, sizeof head);
    buffer_append_span(&output, expression->host);
    buffer_append_span(&output, expression->path);
}

static bool append_candidate(void *context, const struct probed *probed) {
    (void)context;
    if (probed_is_candidate(probed)) {
        append_probe(probed, 0);
    }
    return true;
}

static bool append_with_bits(void *context, const struct probed *probed) {
    (void)context;
    if (output.length < MOST_BYTES_WITH_MISSES || probed_is_candidate(probed)) {
        uint32_t bit_count = 0;
        for (uint32_t i = 0; i < sieve.stage_count; i++) {
            bit_count += sieve.stages[i].shape.hashes;
        }
        append_probe(probed, bit_count);
        append_bits(probed->expression.hash);
    }
    return true;
}

// Outputs the probes, and returns what holds if none is confirmed.
EXPORT(trace) enum match export_trace(const char *url, size_t length, bool with_misses) {
    fresh_output();
    probe_visitor visit = with_misses ? append_with_bits : append_candidate;
    return match_trace(&sieve, &parser, (struct span){url, length}, visit, NULL);
}

// Outputs where a wrapped URL leads.
EXPORT(target) void export_target(const char *url, size_t length) {
    url_append_target(&parser, (struct span){url, length}, fresh_output());
}

// `result` may be `current` for bits, but not for lines.
EXPORT(apply_delta)
bool export_apply_delta(bool of_lines, const char *current, size_t current_length,
                        const char *delta, size_t delta_length, char *result, size_t length) {
    struct span before = {current, current_length};
    struct span changes = {delta, delta_length};
    return of_lines ? line_delta_apply(before, changes, result, length)
                    : bit_delta_apply(before, changes, result, length);
}
