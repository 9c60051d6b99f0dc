// An expression is an entry that is being looked for, with its key in the filter.
//
// A step is hashed with the hash before it as the seed, so a URL costs time linear in its length.
#pragma once

#include "core/base/hash.h"
#include "core/match/entry.h"
#include "core/url/path.h"

struct expression {
    struct span host;
    struct span path; // empty for the whole host
    bool any_case;
    uint64_t hash;
};

// How deep the entries of a list go. Nothing deeper needs a look, however long the URL.
struct depth {
    uint32_t labels;
    uint32_t steps;
    bool any_case;
};

// The key that says "this host has path entries". It shares the host's cache line.
static inline uint64_t marker_hash(uint64_t host_hash) {
    return host_hash ^ 0x6d61726b;
}

// Appends the expression as an entry's text.
void expression_append(struct buffer *out, const struct expression *expression);

// An entry as the expression that matches it. Deepens `depth`, if given, to reach it.
struct expression expression_of_entry(const struct entry *entry, struct depth *depth);

enum {
    MAX_SUFFIXES = ENTRY_MAX_HOST_BYTES / 2 + 1
};

// Writes the host's suffixes that could be entries, the broadest first, and returns how many.
ALWAYS_INLINE size_t suffixes_of(const struct url *url, const struct depth *depth,
                                 struct expression suffixes[MAX_SUFFIXES]) {
    // An address is its only suffix, and no entry is a single label.
    size_t start = url->is_address ? 1 : url_label_start(url, url->host.length);
    size_t count = 0;
    for (; start && (count + 1 < depth->labels || url->is_address); count++) {
        start = url_label_start(url, start - 1);
        struct span host = span_from(url->host, start);
        if (host.length > ENTRY_MAX_HOST_BYTES) {
            break;
        }
        suffixes[count] =
            (struct expression){.host = host, .hash = hash_bytes(host.data, host.length, 0)};
    }
    return count;
}

// Walks the steps of one form of a path, under one suffix.
struct step_walk {
    struct span form;
    size_t query_start;
    uint32_t left;
    struct expression step;
};

struct step_walk step_walk_of(const struct expression *suffix, struct span form, bool any_case,
                              uint32_t most_steps);

// Moves `walk->step` on.
bool step_walk_next(struct step_walk *walk);
