#include "core/match/match.h"

// So many hashes are made before the first is probed, so that their cache misses overlap.
enum {
    STEPS_AHEAD = 8,
    SUFFIXES_AHEAD = 64,
};

struct search {
    const struct sieve *sieve;
    probe_visitor visit;
    void *context;
    bool found;
    bool stopped;
};

static bool is_exception(const struct sieve *sieve, uint64_t hash) {
    return sieve_find_exception(sieve, hash) < sieve->exception_count;
}

static bool report(struct search *search, enum probe_kind kind, const struct expression *expression,
                   bool is_set) {
    struct probed probed = {kind, *expression, is_set, false};
    if (kind == PROBE_MARKER) {
        probed.expression.hash = marker_hash(expression->hash);
    } else if (is_set && kind == PROBE_HOST && is_exception(search->sieve, expression->hash)) {
        probed.is_exception = true;
        probed.hit = false;
    }
    search->found |= probed_is_candidate(&probed);
    search->stopped |= search->visit ? !search->visit(search->context, &probed) : search->found;
    return probed.hit;
}

static inline bool probe(struct search *search, enum probe_kind kind,
                         const struct expression *expression) {
    uint64_t hash = kind == PROBE_MARKER ? marker_hash(expression->hash) : expression->hash;
    bool is_set = sieve_stages_have(search->sieve, hash);
    return (is_set || search->visit) && report(search, kind, expression, is_set);
}

static void probe_steps(struct search *search, struct step_walk walk) {
    struct expression steps[STEPS_AHEAD];
    for (size_t count = STEPS_AHEAD; count == STEPS_AHEAD && !search->stopped;) {
        for (count = 0; count < STEPS_AHEAD && next_step(&walk); count++) {
            steps[count] = walk.step;
        }
        for (size_t i = 0; i < count; i++) {
            sieve_prefetch(search->sieve, steps[i].hash);
        }
        for (size_t i = 0; i < count && !search->stopped; i++) {
            probe(search, PROBE_PATH, &steps[i]);
        }
    }
}

// The first suffix that has a marker, and the walk from there on.
struct marked {
    struct expression suffix;
    struct suffix_walk rest;
};

// False when out of memory.
static bool search_paths(struct search *search, struct url_parser *parser, struct marked *marked) {
    const struct depth *depth = &search->sieve->depth;
    struct path_forms forms;
    if (!path_forms_of(parser, marked->rest.url, depth->any_case, &forms)) {
        return false;
    }
    for (bool is_first = true; is_first || next_suffix(&marked->rest, &marked->suffix);
         is_first = false) {
        if (is_first || sieve_stages_have(search->sieve, marker_hash(marked->suffix.hash))) {
            probe_steps(search, steps_of(&marked->suffix, &forms, depth));
        }
    }
    return true;
}

static enum match match_of_failure(enum url_status status) {
    return status == URL_INVALID    ? MATCH_INVALID
           : status == URL_TOO_LONG ? MATCH_TOO_LONG
                                    : MATCH_NO_MEMORY;
}

enum match match_trace(const struct sieve *sieve, struct url_parser *parser, struct span text,
                       probe_visitor visit, void *context) {
    struct url url;
    enum url_status status = url_parse(parser, text, &url);
    if (status != URL_OK) {
        return match_of_failure(status);
    }
    struct search search = {sieve, visit, context, false, false};
    struct suffix_walk walk = suffixes_of(&url, &sieve->depth);
    struct marked marked;
    marked.rest = (struct suffix_walk){0};
    for (struct expression suffix; !search.stopped && next_suffix(&walk, &suffix);) {
        probe(&search, PROBE_HOST, &suffix);
        if (!search.stopped && probe(&search, PROBE_MARKER, &suffix) && !marked.rest.url) {
            marked = (struct marked){suffix, walk};
        }
    }
    if (marked.rest.url && !search.stopped && !search_paths(&search, parser, &marked)) {
        return MATCH_NO_MEMORY;
    }
    return search.found ? MATCH_MAYBE : MATCH_NONE;
}

enum match match_url(const struct sieve *sieve, struct url_parser *parser, struct span text) {
    return match_trace(sieve, parser, text, NULL, NULL);
}

struct suffix_batch {
    uint64_t hashes[SUFFIXES_AHEAD];
    uint8_t *matches[SUFFIXES_AHEAD]; // of the URL that each came from
    size_t count;
};

static void probe_batch(const struct sieve *sieve, struct suffix_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        sieve_prefetch(sieve, batch->hashes[i]);
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (sieve_stages_have(sieve, batch->hashes[i]) ||
            sieve_stages_have(sieve, marker_hash(batch->hashes[i]))) {
            *batch->matches[i] = MATCH_MAYBE;
        }
    }
    batch->count = 0;
}

// Rules out the URLs none of whose suffixes is a host or marker, then searches the few others.
void match_urls(const struct sieve *sieve, struct url_parser *parser, const struct span *texts,
                size_t count, uint8_t *matches) {
    struct suffix_batch batch;
    batch.count = 0;
    for (size_t i = 0; i < count; i++) {
        struct url url;
        matches[i] = url_parse(parser, texts[i], &url) == URL_OK ? MATCH_NONE : MATCH_MAYBE;
        if (matches[i] == MATCH_MAYBE) {
            continue;
        }
        struct expression suffix;
        for (struct suffix_walk walk = suffixes_of(&url, &sieve->depth);
             next_suffix(&walk, &suffix);) {
            batch.hashes[batch.count] = suffix.hash;
            batch.matches[batch.count++] = &matches[i];
            if (batch.count == SUFFIXES_AHEAD) {
                probe_batch(sieve, &batch);
            }
        }
    }
    probe_batch(sieve, &batch);
    for (size_t i = 0; i < count; i++) {
        if (matches[i] == MATCH_MAYBE) {
            matches[i] = (uint8_t)match_url(sieve, parser, texts[i]);
        }
    }
}

const char *match_cause(enum match match) {
    return url_status_text(match == MATCH_TOO_LONG    ? URL_TOO_LONG
                           : match == MATCH_NO_MEMORY ? URL_NO_MEMORY
                                                      : URL_INVALID);
}
