// The sites of filters/known-sites.txt, which is built into the command. Safe on any thread.
#pragma once

#include "core/base/bytes.h"

enum known_kind {
    KNOWN_NOT,
    KNOWN_SITE,
    KNOWN_HOSTING, // each subdomain is one customer's own site
    KNOWN_SHARED,  // a shortener, a page of links, a file store and the like
};

struct known_name {
    enum known_kind kind;
    struct span name; // the end of the host that was asked about
};

// The host itself if it is known, or else its nearest parent that is.
struct known_name known_sites_find(struct span host);

// Changes whenever the set does.
uint64_t known_sites_digest(void);

// Visits the filter's hash of each name, and of its www. form.
struct known_walk {
    const char *line;
    bool has_www_hash;
    uint64_t www_hash;
};

struct known_walk known_sites_walk(void);
bool known_sites_next_hash(struct known_walk *walk, uint64_t *hash);
