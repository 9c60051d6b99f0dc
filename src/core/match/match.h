// A URL against a filter. Hosts are probed first; the path is canonicalised and probed only under
// a host that carries a marker, which few do.
#pragma once

#include "core/match/sieve.h"
#include "core/match/walk.h"

// The package's JavaScript knows these numbers.
enum match {
    MATCH_NONE,
    MATCH_MAYBE,
    MATCH_INVALID,
    MATCH_TOO_LONG,
    MATCH_NO_MEMORY,
    MATCH_WRAPPED, // none, and `url_append_target` has something to say
    MATCH_TOO_DEEP,
};

// A URL that could not be looked at is not ruled out.
static inline bool match_is_possible(enum match match) {
    return match != MATCH_NONE && match != MATCH_WRAPPED && match != MATCH_INVALID;
}

// Why a URL is invalid or could not be looked at.
const char *match_cause(enum match match);

enum match match_url(const struct sieve *sieve, struct url_parser *parser, struct span text);

// The same for many. Their memory accesses overlap, which is most of the cost on a large filter.
void match_urls(const struct sieve *sieve, struct url_parser *parser, const struct span *texts,
                size_t count, uint8_t *matches);

struct probed {
    enum probe_kind kind;
    struct expression expression; // for a marker, with the marker's hash
    bool hit;
    bool is_exception; // the stages said maybe, but the host is protected
};

// An entry that may cover the URL, and so needs confirming.
static inline bool probed_is_candidate(const struct probed *probed) {
    return probed->hit && probed->kind != PROBE_MARKER;
}

// Returns whether to go on. It must not use the parser.
typedef bool (*probe_visitor)(void *context, const struct probed *probed);

// Shows every probe to `visit`, in the order of walk.h. Returns what holds if none of the
// candidates is confirmed, so never MATCH_MAYBE.
enum match match_trace(const struct sieve *sieve, struct url_parser *parser, struct span text,
                       probe_visitor visit, void *context);
