// Finds the links in any text, in time linear in its length.
//
//   links.c   a vector scan for the few places that could be part of a link
//   word.c    the word around such a place, with its escapes and defanging undone
//   reader.c  the links in that word; name.c knows where a host ends, and tail.c where a path does
#pragma once

#include "core/url/url.h"

enum {
    LINK_MAX_READINGS = 16
};

enum link_kind {
    LINK_URL,     // a URL or a host name
    LINK_ADDRESS, // an IP address with no scheme, path or defanging
    LINK_EMAIL,   // the host of an e-mail address
    // Worth checking, but probably no link: a name under no top-level domain or within a file's
    // path, or what a URL would be to a program that undoes none of its escapes.
    LINK_UNLIKELY,
};

struct link_reading {
    struct span text;  // for `url_parse` or `entry_parse`
    size_t start, end; // in the text that was searched
};

// Valid during the visit.
struct link {
    enum link_kind kind;
    bool has_scheme, is_defanged;
    // The likeliest first. The others start or end elsewhere, as in "https://h.example/a,b".
    size_t reading_count;
    struct link_reading readings[LINK_MAX_READINGS];
};

// Reading number `index`, cut to the longest URL, since padding must not get a link past a check.
static inline struct link_reading link_reading_to_check(const struct link *link, size_t index) {
    struct link_reading reading = link->readings[index];
    reading.text.length = reading.text.length < URL_MAX_BYTES ? reading.text.length : URL_MAX_BYTES;
    return reading;
}

// Returns whether to go on.
typedef bool (*link_visitor)(void *context, const struct link *link);

// Start from {.domains = ...}. Its memory grows to fit the longest word that has an escape.
struct link_finder {
    struct span domains; // see domains.h
    // Otherwise a LINK_ADDRESS is found only on a line with no LINK_URL, since a log's line carries
    // the server's address beside its name.
    bool wants_addresses;
    struct buffer plain, origins;
};

// Visits the links word by word. False when memory ran out. The text has under 2 GiB.
bool links_find(struct link_finder *finder, struct span text, link_visitor visit, void *context);

void link_finder_free(struct link_finder *finder);
