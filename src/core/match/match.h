// A URL against a filter. Hosts are probed first; the path is canonicalised and probed only under
// a host that carries a marker, which few do.
#pragma once

#include "core/match/sieve.h"

// The package's JavaScript knows these numbers.
enum match {
    MATCH_NONE,
    MATCH_MAYBE,
    MATCH_INVALID,
    MATCH_TOO_LONG,
    MATCH_NO_MEMORY,
};

// A URL that could not be looked at is not ruled out.
static inline bool match_is_possible(enum match match) {
    return match != MATCH_NONE && match != MATCH_INVALID;
}

// Why a URL got neither MATCH_NONE nor MATCH_MAYBE.
const char *match_cause(enum match match);

enum match match_url(const struct sieve *sieve, struct url_parser *parser, struct span text);

// The same for many. Their memory accesses overlap, which is most of the cost on a large filter.
void match_urls(const struct sieve *sieve, struct url_parser *parser, const struct span *texts,
                size_t count, uint8_t *matches);

enum probe_kind {
    PROBE_HOST,
    PROBE_MARKER,
    PROBE_PATH,
};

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

// `match_url` with every probe shown to `visit`, hosts first and the broadest first.
enum match match_trace(const struct sieve *sieve, struct url_parser *parser, struct span text,
                       probe_visitor visit, void *context);
