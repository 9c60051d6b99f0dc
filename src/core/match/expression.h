// The entries that could cover a URL. For a.b.example/x/y?p=1&q=2 they are each host suffix
//
//     b.example    a.b.example
//
// alone and with each path step: /x  /x/y  /x/y?p=1  /x/y?p=1&q=2
//
// A step is hashed with the hash before it as the seed, so a URL costs time linear in its length.
#pragma once

#include "core/base/hash.h"
#include "core/base/scan.h"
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

// Where the label that ends at `end` starts.
static inline size_t label_start(const struct url *url, size_t end) {
    if (end < SCAN_HOST_BYTES) {
        uint64_t starts = (url->dots & ((UINT64_C(1) << end) - 1)) << 1 | 1;
        return (size_t)(63 - __builtin_clzll(starts));
    }
    while (end && url->host.data[end - 1] != '.') {
        end--;
    }
    return end;
}

static inline struct suffix_walk suffixes_of(const struct url *url, const struct depth *depth) {
    if (url->is_address) {
        return (struct suffix_walk){url, 1, 1};
    }
    // No entry is a single label.
    return (struct suffix_walk){url, label_start(url, url->host.length),
                                depth->labels ? depth->labels - 1 : 0};
}

static inline bool next_suffix(struct suffix_walk *walk, struct expression *suffix) {
    if (!walk->start || !walk->left) {
        return false;
    }
    walk->left--;
    walk->start = label_start(walk->url, walk->start - 1);
    struct span host = span_from(walk->url->host, walk->start);
    if (host.length > ENTRY_MAX_HOST_BYTES) {
        return false;
    }
    *suffix = (struct expression){.host = host, .hash = hash_bytes(host.data, host.length, 0)};
    return true;
}

// Walks the path steps under one suffix, through each form of the path.
struct step_walk {
    const struct path_forms *forms;
    uint64_t host_hash;
    uint32_t max_steps;
    size_t form;
    uint32_t steps;
    size_t query_start;
    struct expression step;
};

struct step_walk steps_of(const struct expression *suffix, const struct path_forms *forms,
                          const struct depth *depth);

// Moves `walk->step` on.
bool next_step(struct step_walk *walk);
