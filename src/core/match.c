#include "core/match.h"

#define ALWAYS_INLINE inline __attribute__((always_inline))

// Every caller runs the one search below. Inlined with no visitor, it keeps none of the tracing.
struct search {
    const struct sieve *sieve;
    probe_visitor visit;
    void *context;
    bool found;
    bool stopped;
};

static ALWAYS_INLINE bool probe(struct search *search, enum probe_kind kind,
                                struct expression expression) {
    const struct sieve *sieve = search->sieve;
    if (kind == PROBE_MARKER) {
        expression.hash = marker_hash(expression.hash);
    }
    struct probed probed = {kind, expression, sieve_stages_have(sieve, expression.hash), false};
    if (probed.hit && kind == PROBE_HOST) {
        probed.is_exception = sieve_find_exception(sieve, expression.hash) < sieve->exception_count;
        probed.hit = !probed.is_exception;
    }
    search->found |= probed_is_candidate(&probed);
    search->stopped |= search->visit ? !search->visit(search->context, &probed) : search->found;
    return probed.hit;
}

static enum match search_paths(struct search search, struct url_parser *parser,
                               const struct url *url) {
    const struct depth *depth = &search.sieve->depth;
    struct path_forms forms;
    if (!path_forms_of(parser, url, depth->any_case, &forms)) {
        return MATCH_NO_MEMORY;
    }
    struct expression suffix;
    for (struct suffix_walk walk = suffixes_of(url, depth); next_suffix(&walk, &suffix);) {
        if (sieve_stages_have(search.sieve, marker_hash(suffix.hash))) {
            struct step_walk steps = steps_of(&suffix, &forms, depth);
            while (!search.stopped && next_step(&steps)) {
                probe(&search, PROBE_PATH, steps.step);
            }
        }
    }
    return search.found ? MATCH_MAYBE : MATCH_NONE;
}

static enum match match_of_failure(enum url_status status) {
    return status == URL_INVALID    ? MATCH_INVALID
           : status == URL_TOO_LONG ? MATCH_TOO_LONG
                                    : MATCH_NO_MEMORY;
}

static ALWAYS_INLINE enum match search_url(struct search search, struct url_parser *parser,
                                           struct span text) {
    struct url url;
    enum url_status status = url_parse(parser, text, &url);
    if (status != URL_OK) {
        return match_of_failure(status);
    }
    bool is_marked = false;
    struct expression suffix;
    struct suffix_walk walk = suffixes_of(&url, &search.sieve->depth);
    while (!search.stopped && next_suffix(&walk, &suffix)) {
        probe(&search, PROBE_HOST, suffix);
        is_marked |= !search.stopped && probe(&search, PROBE_MARKER, suffix);
    }
    if (is_marked && !search.stopped) {
        return search_paths(search, parser, &url);
    }
    return search.found ? MATCH_MAYBE : MATCH_NONE;
}

enum match match_url(const struct sieve *sieve, struct url_parser *parser, struct span text) {
    return search_url((struct search){.sieve = sieve}, parser, text);
}

enum match match_trace(const struct sieve *sieve, struct url_parser *parser, struct span text,
                       probe_visitor visit, void *context) {
    return search_url((struct search){sieve, visit, context, false, false}, parser, text);
}

void match_urls(const struct sieve *sieve, struct url_parser *parser, const struct span *texts,
                size_t count, uint8_t *matches) {
    for (size_t i = 0; i < count; i++) {
        matches[i] = (uint8_t)match_url(sieve, parser, texts[i]);
    }
}

const char *match_cause(enum match match) {
    return url_status_text(match == MATCH_TOO_LONG    ? URL_TOO_LONG
                           : match == MATCH_NO_MEMORY ? URL_NO_MEMORY
                                                      : URL_INVALID);
}
