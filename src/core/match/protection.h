// What no feed may list, because it would block good sites.
#pragma once

#include "core/base/text_set.h"
#include "core/match/entry.h"

// Stored in lists.
enum protection {
    PROTECTION_NONE,
    PROTECTION_PRIVATE,
    PROTECTION_SUFFIX,
    PROTECTION_HOST,
    PROTECTION_ENDPOINT,
};

const char *protection_text(enum protection protection);

// Start from {0}. Running out of memory sets `scratch.failed`.
struct protections {
    struct text_set names; // hashed as the filter hashes hosts
    size_t host_count;
    struct buffer scratch;
};

// Reads lines, with '#' comments, each one of
//     host               it, its www. form and its parents are never listed whole
//     host/path?query    an endpoint that all users share: nothing that covers it is listed
//     */path             the same on every protected host
//     *.host             under this wildcard rule of the suffix list, each name is one tenant's
// in canonical form.
bool protections_add_sites(struct protections *protections, struct span lines);

// Likewise for rules of the Public Suffix List: co.uk, *.ck or !www.ck.
bool protections_add_suffixes(struct protections *protections, struct span lines);

enum protection protection_of(struct protections *protections, const struct entry *entry);

// The same, had the entry's host been among the sites.
enum protection protection_as_site(struct protections *protections, const struct entry *entry);

// The part of a host name that one owner registered or rents: a public suffix and one more label.
// Empty for a public suffix.
struct span protections_site_of(const struct protections *protections, struct span host);

// `ending` is the host's last few labels, or empty. Returns one more, or nothing after the last.
static inline struct span host_with_next_label(struct span host, struct span ending) {
    if (ending.length == host.length) {
        return SPAN("");
    }
    size_t start = host.length - ending.length - 1;
    while (start && host.data[start - 1] != '.') {
        start--;
    }
    return span_from(host, start);
}

static inline struct span host_without_www(struct span host) {
    return span_starts_with(host, SPAN("www.")) ? span_from(host, strlen("www.")) : host;
}

// Whether item `index` of `names` is a host that is never listed.
bool protections_cover_host(const struct protections *protections, size_t index);

void protections_free(struct protections *protections);
