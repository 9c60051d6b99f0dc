// Where the contents of a feed go. Comments, headers and blank lines go nowhere.
#pragma once

#include "core/base/category.h"

struct feed_item {
    struct span text; // a URL or host as written, for entry_parse; junk comes this way too
    uint64_t line;
    enum category category;
    int64_t seen_at; // seconds since 1970, or 0
    bool any_case;
    bool is_private; // marked TLP:AMBER, so not to be published in plain text
};

// Returning false ends the read with FEED_REFUSED; the sink has set the problem.
typedef bool (*feed_item_function)(void *context, const struct feed_item *item);
typedef void (*feed_skip_function)(void *context, uint64_t line, struct span text,
                                   const char *reason);

struct feed_sink {
    void *context;
    feed_item_function item;
    // What names no threat: an allow rule, a file hash, an expired indicator. May be NULL.
    feed_skip_function skip;
    // An entry that the feed calls revoked, expired or harmless, and that `skip` hears of too. What
    // earlier reads gave of it is void, but an item of this read stands. May be NULL.
    feed_item_function revoke;
    // Called after the last item, for an entry that the feed's own exception takes back. An item of
    // this read with the same `entry_shown` is void as well. May be NULL.
    feed_item_function cancel;
    // What would parse, but is no site: "setup.exe" in a report. NULL leaves it to `skip`.
    feed_skip_function junk;
};
