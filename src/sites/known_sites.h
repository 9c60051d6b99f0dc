// The sites of filters/known-sites.txt, which is built into the command. Safe on any thread.
#pragma once

#include "core/base/bytes.h"

enum known_kind {
    KNOWN_NOT,
    KNOWN_SITE,
    KNOWN_HOSTING, // each subdomain is one customer's own site
    KNOWN_SHARED,  // a shortener, a page of links, a file store and the like
};

struct known_host {
    enum known_kind kind;  // of the host itself
    enum known_kind above; // of the nearest platform among its parents, or else of any known parent
    struct span parent;    // the nearest one that is known
};

struct known_host known_sites_find(struct span host);

// Spends a few milliseconds to make each later search quicker.
void known_sites_index(void);
// Says that the host will be searched for soon.
void known_sites_prefetch(struct span host);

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
