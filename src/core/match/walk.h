// The one walk over the entries that could cover a URL. For a.b.example/x/y?p=1&q=2 they are each
// host suffix
//
//     b.example    a.b.example
//
// and then, under each of them that has paths, each step: /x  /x/y  /x/y?p=1  /x/y?p=1&q=2
//
// The same follows for each wrapper's target, and last for the IPFS content that it names.
#pragma once

#include "core/match/expression.h"
#include "core/url/url.h"

// The package's JavaScript knows these numbers.
enum probe_kind {
    PROBE_HOST,
    PROBE_MARKER, // asks whether the host has path entries
    PROBE_PATH,
};

struct walk;

// Returns whether anything may lie below a marker or path. It must not use the walk's parser.
typedef bool (*walk_visitor)(struct walk *walk, enum probe_kind kind,
                             const struct expression *expression);

struct walk {
    struct url_parser *parser;
    const struct depth *depth;
    walk_visitor visit;
    // Optional: sees a few steps before they are visited, so that their cache misses can overlap.
    void (*expect)(struct walk *walk, const struct expression *steps, size_t count);
    void *context;
    bool is_done; // a visitor sets it to end the walk

    // What the walk found out about the URL:
    unsigned wrapper_count;
    bool ends_in_junk;
};

enum url_status walk_url(struct walk *walk, struct span text);

// What follows are the parts of `walk_url`, for the check that inlines its look at each host.

// Stands for the visits to a suffix and to its marker, and returns the second's answer.
typedef bool (*suffix_visitor)(struct walk *walk, const struct expression *suffix);

// Visits the steps under each of `suffixes`. False when out of memory.
bool walk_paths(struct walk *walk, const struct url *url, const struct expression *suffixes,
                size_t count);

// Visits one URL's suffixes, and then the paths under those that have some. It overwrites
// `suffixes`. False when out of memory.
ALWAYS_INLINE bool walk_place(struct walk *walk, const struct url *url, struct expression *suffixes,
                              size_t count, suffix_visitor visit_suffix) {
    size_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        if (visit_suffix(walk, &suffixes[i])) {
            suffixes[marked++] = suffixes[i];
        }
        if (walk->is_done) {
            return true;
        }
    }
    return !marked || walk_paths(walk, url, suffixes, marked);
}

// Visits all that the URL leads to.
enum url_status walk_onward(struct walk *walk, struct span text, const struct url *url);
