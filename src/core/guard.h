// What no feed may list, because it would block good sites.
#pragma once

#include "core/entry.h"
#include "core/text_set.h"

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
struct guard {
    struct text_set names; // hashed as the filter hashes hosts
    size_t host_count;
    struct buffer scratch;
};

// Reads lines, with '#' comments, each one of
//     host               it, its www. form and its parents are never listed whole
//     host/path?query    an endpoint that all users share: nothing that covers it is listed
//     */path             the same on every protected host
// in canonical form.
bool guard_add_sites(struct guard *guard, struct span lines);

// Likewise for rules of the Public Suffix List: co.uk, *.ck or !www.ck.
bool guard_add_suffixes(struct guard *guard, struct span lines);

enum protection guard_judge(struct guard *guard, const struct entry *entry);

// Whether item `index` of `names` is a host that is never listed.
bool guard_protects_host(const struct guard *guard, size_t index);

void guard_free(struct guard *guard);
