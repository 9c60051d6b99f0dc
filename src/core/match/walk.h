// The one walk over the entries that could cover a URL. For a.b.example/x/y?p=1&q=2 they are each
// host suffix
//
//     b.example    a.b.example
//
// and then, under each of them that has paths, each step: /x  /x/y  /x/y?p=1  /x/y?p=1&q=2
//
// The same follows for each wrapper's target, and last for the IPFS content that it names.
#pragma once

#include "core/base/compact.h"
#include "core/match/expression.h"
#include "core/url/trail.h"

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
    bool is_wrapped;
    bool ends_in_junk;
};

enum url_status walk_url(struct walk *walk, struct span text);

// What follows are the parts of `walk_url`, for the one caller that needs its visitor inlined.

enum {
    WALK_MAX_SUFFIXES = ENTRY_MAX_HOST_BYTES / 2 + 1
};

// Visits the steps under each of `suffixes`. False when out of memory.
bool walk_paths(struct walk *walk, const struct url *url, const struct expression *suffixes,
                size_t count);

// Visits what the URL leads to.
enum url_status walk_onward(struct walk *walk, struct span text, const struct url *url);

// Visits one URL's hosts and paths. False when out of memory.
ALWAYS_INLINE bool walk_one(struct walk *walk, const struct url *url, walk_visitor visit) {
    struct expression marked[WALK_MAX_SUFFIXES];
    size_t marked_count = 0;
    struct expression suffix;
    for (struct suffix_walk suffixes = suffixes_of(url, walk->depth);
         next_suffix(&suffixes, &suffix);) {
        visit(walk, PROBE_HOST, &suffix);
        if (!walk->is_done && visit(walk, PROBE_MARKER, &suffix)) {
            marked[marked_count++] = suffix;
        }
        if (walk->is_done) {
            return true;
        }
    }
    return !marked_count || walk_paths(walk, url, marked, marked_count);
}

// `visit` is the walk's own.
ALWAYS_INLINE enum url_status walk_url_inline(struct walk *walk, struct span text,
                                              walk_visitor visit) {
    struct url url;
    enum url_status status = url_parse(walk->parser, text, &url);
    if (status != URL_OK) {
        return status;
    }
    walk->ends_in_junk = url.ends_in_junk;
    if (!walk_one(walk, &url, visit)) {
        return URL_NO_MEMORY;
    }
    return !walk->is_done && url_may_lead_on(&url) ? walk_onward(walk, text, &url) : URL_OK;
}
