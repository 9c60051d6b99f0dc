// Reads one feed, in whatever format it comes, and hands over the threats that it names.
#pragma once

#include "core/base/category.h"
#include "native/system/problem.h"

struct feed_source {
    const char *name;       // published, and used in messages
    const char *location;   // a file, an http(s) address or "-"; may name ${VARIABLES}
    const char *format;     // NULL to recognise it by content
    const char *column;     // a column or field, by name or number; NULL to find it
    const char *header;     // "Name: value" to send with a download, or NULL
    const char *credit;     // or NULL
    bool has_category;      // else an entry without one takes it from the feed's name or title
    enum category category; // for entries that state none
    bool is_private;        // its hosts are not to be published in plain text
};

struct feed_item {
    struct span text; // a URL or host as written, for entry_parse
    uint64_t line;
    enum category category;
    int64_t seen_at; // seconds since 1970, or 0
    bool any_case;
};

// Comments, headers and blank lines reach neither function.
struct feed_sink {
    void *context;
    // Returning false ends the read with FEED_REFUSED; the sink has set the problem.
    bool (*item)(void *context, const struct feed_item *item);
    // A record that names no threat: an allow rule, a file hash, an expired indicator.
    void (*skip)(void *context, uint64_t line, struct span text, const char *reason);
    // Names a column or field that was chosen. May be NULL.
    void (*column)(void *context, struct span name);
};

enum feed_status {
    FEED_OK,
    // Missing, unreachable, truncated or an error page: discard what the sink was given.
    FEED_BROKEN,
    // Ambiguous, over a limit or wrongly configured: the operator must decide.
    FEED_REFUSED,
};

struct feed_context {
    const char *download_folder; // keeps the last download of each address; made when needed
    bool show_progress;
};

// `format` receives the name of the format that was read. With FEED_OK, `problem` holds a warning
// or is empty.
enum feed_status feed_read(const struct feed_source *source, const struct feed_context *context,
                           const struct feed_sink *sink, const char **format,
                           struct problem *problem);

// The same for a list of good sites (popularity lists, --allow): every host or URL in it is an
// item. When a download fails, the last good copy is read and `problem` says why; else its text
// is empty.
enum feed_status feed_read_sites(const char *location, const struct feed_context *context,
                                 const struct feed_sink *sink, struct problem *problem);

// Likewise for a Public Suffix List: each rule ("co.uk", "*.ck", "!www.ck") is an item.
enum feed_status feed_read_suffixes(const char *location, const struct feed_context *context,
                                    const struct feed_sink *sink, struct problem *problem);
