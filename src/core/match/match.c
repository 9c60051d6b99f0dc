#include "core/match/match.h"

#include "core/url/plain.h"
#include "core/url/trail.h"

// So many hashes are made before the first is probed, so that their cache misses overlap.
enum {
    SUFFIXES_AHEAD = 64
};

struct search {
    const struct sieve *sieve;
    probe_visitor visit;
    void *context;
};

bool sieve_stages_have(const struct sieve *sieve, uint64_t hash) {
    for (uint32_t i = 0; i < sieve->stage_count; i++) {
        if (probe_has(&sieve->stages[i].shape, sieve->stages[i].bits, hash)) {
            return true;
        }
    }
    return false;
}

static bool is_exception(const struct sieve *sieve, enum probe_kind kind, uint64_t hash) {
    return kind == PROBE_HOST && sieve_find_exception(sieve, hash) < sieve->exception_count;
}

static uint64_t key_of(enum probe_kind kind, const struct expression *expression) {
    return kind == PROBE_MARKER ? marker_hash(expression->hash) : expression->hash;
}

static void prefetch(struct walk *walk, const struct expression *expressions, size_t count) {
    const struct search *search = walk->context;
    for (size_t i = 0; i < count; i++) {
        sieve_prefetch(search->sieve, expressions[i].hash);
    }
}

static const enum match match_of_status[] = {
    [URL_OK] = MATCH_NONE,
    [URL_INVALID] = MATCH_INVALID,
    [URL_TOO_LONG] = MATCH_TOO_LONG,
    [URL_TOO_DEEP] = MATCH_TOO_DEEP,
    [URL_NO_MEMORY] = MATCH_NO_MEMORY,
};

// What a walk that found nothing means.
ALWAYS_INLINE enum match match_of_miss(const struct walk *walk, enum url_status status) {
    if (status != URL_OK) {
        return match_of_status[status];
    }
    if (walk->ends_in_junk) {
        return MATCH_INVALID;
    }
    return walk->wrapper_count ? MATCH_WRAPPED : MATCH_NONE;
}

static bool stop_at_hit(struct walk *walk, enum probe_kind kind,
                        const struct expression *expression) {
    const struct sieve *sieve = ((const struct search *)walk->context)->sieve;
    uint64_t key = key_of(kind, expression);
    bool is_set = sieve_stages_have(sieve, key);
    if (kind == PROBE_MARKER) {
        return is_set;
    }
    if (is_set && !is_exception(sieve, kind, key)) {
        walk->is_done = true;
    }
    return true;
}

static bool probe_suffix(struct walk *walk, const struct expression *suffix) {
    stop_at_hit(walk, PROBE_HOST, suffix);
    return !walk->is_done && stop_at_hit(walk, PROBE_MARKER, suffix);
}

ALWAYS_INLINE bool glance_at_suffix(struct walk *walk, const struct expression *suffix) {
    const struct search *search = walk->context;
    return sieve_may_know_host(search->sieve, suffix->hash) && probe_suffix(walk, suffix);
}

// All that most checks need of a URL.
struct first_look {
    struct url url;
    bool may_lead_on;
    size_t count;
    struct expression suffixes[MAX_SUFFIXES];
};

// When it prefetches, it looks for wrappers and IPFS while the cache lines load.
__attribute__((noinline)) static enum url_status
take_first_look(struct url_parser *parser, struct span text, const struct sieve *sieve,
                bool prefetches, struct first_look *look) {
    enum url_status status = url_parse_inline(parser, text, &look->url);
    if (status != URL_OK) {
        return status;
    }
    look->count = suffixes_of(&look->url, &sieve->depth, look->suffixes);
    for (size_t i = 0; prefetches && i < look->count; i++) {
        sieve_prefetch(sieve, look->suffixes[i].hash);
    }
    look->may_lead_on = url_may_lead_on(&look->url);
    return URL_OK;
}

// The same as `walk_url`, with a glance before each suffix's probes.
enum match match_url(const struct sieve *sieve, struct url_parser *parser, struct span text) {
    struct first_look look;
    enum url_status status = take_first_look(parser, text, sieve, true, &look);
    if (status != URL_OK) {
        return match_of_status[status];
    }
    struct walk walk = {.parser = parser,
                        .depth = &sieve->depth,
                        .visit = stop_at_hit,
                        .expect = prefetch,
                        .context = &(struct search){.sieve = sieve},
                        .ends_in_junk = look.url.ends_in_junk};
    if (!walk_place(&walk, &look.url, look.suffixes, look.count, glance_at_suffix)) {
        return MATCH_NO_MEMORY;
    }
    if (look.may_lead_on) {
        status = walk_onward(&walk, text, &look.url);
    }
    return walk.is_done ? MATCH_MAYBE : match_of_miss(&walk, status);
}

static bool show_probe(struct walk *walk, enum probe_kind kind,
                       const struct expression *expression) {
    const struct search *search = walk->context;
    struct probed probed = {.kind = kind, .expression = *expression};
    probed.expression.hash = key_of(kind, expression);
    bool is_set = sieve_stages_have(search->sieve, probed.expression.hash);
    probed.is_exception = is_set && is_exception(search->sieve, kind, expression->hash);
    probed.hit = is_set && !probed.is_exception;
    walk->is_done = !search->visit(search->context, &probed);
    return kind != PROBE_MARKER || probed.hit;
}

enum match match_trace(const struct sieve *sieve, struct url_parser *parser, struct span text,
                       probe_visitor visit, void *context) {
    struct walk walk = {.parser = parser,
                        .depth = &sieve->depth,
                        .visit = show_probe,
                        .context = &(struct search){sieve, visit, context}};
    enum url_status status = walk_url(&walk, text);
    return match_of_miss(&walk, status);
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
        uint64_t hash = batch->hashes[i];
        if (sieve_stages_have(sieve, hash) || sieve_stages_have(sieve, marker_hash(hash))) {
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
        struct first_look look;
        bool is_ordinary = take_first_look(parser, texts[i], sieve, false, &look) == URL_OK &&
                           !look.url.ends_in_junk && !look.may_lead_on;
        matches[i] = is_ordinary ? MATCH_NONE : MATCH_MAYBE;
        for (size_t at = 0; is_ordinary && at < look.count; at++) {
            batch.hashes[batch.count] = look.suffixes[at].hash;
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
    for (size_t status = 0; status < COUNT_OF(match_of_status); status++) {
        if (match_of_status[status] == match) {
            return url_status_text((enum url_status)status);
        }
    }
    return url_status_text(URL_OK);
}
