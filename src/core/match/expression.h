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

// Walks the host suffixes, the broadest first.
struct suffix_walk {
    const struct url *url;
    size_t start;
    uint32_t left;
};

static inline struct suffix_walk suffixes_of(const struct url *url, const struct depth *depth) {
    if (url->is_address) {
        return (struct suffix_walk){url, 1, 1};
    }
    // No entry is a single label.
    return (struct suffix_walk){url, url_label_start(url, url->host.length),
                                depth->labels ? depth->labels - 1 : 0};
}

static inline bool next_suffix(struct suffix_walk *walk, struct expression *suffix) {
    if (!walk->start || !walk->left) {
        return false;
    }
    walk->left--;
    walk->start = url_label_before(walk->url, walk->start);
    struct span host = span_from(walk->url->host, walk->start);
    if (host.length > ENTRY_MAX_HOST_BYTES) {
        return false;
    }
    *suffix = (struct expression){.host = host, .hash = hash_bytes(host.data, host.length, 0)};
    return true;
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

// Goes when protection.c has moved to the two above.
#define next_step step_walk_next
static inline struct step_walk steps_of(const struct expression *suffix,
                                        const struct path_forms *forms, const struct depth *depth) {
    return step_walk_of(suffix, forms->forms[0], false, depth->steps);
}
