// What the operator says about a feed, and how fetching or reading it can end.
#pragma once

#include "core/base/category.h"
#include "native/system/problem.h"

#define FEED_MAX_BYTES (UINT64_C(4) << 30)

enum {
    FEED_PLAN_BYTES = 512
};

struct feed_source {
    const char *name;     // published, and used in messages
    const char *location; // a file, an http(s) address or "-"; may name ${VARIABLES}
    // The parts of a plan. Each is NULL to take it from the stored plan, or else to guess it.
    const char *format;
    const char *column;         // names or numbers, with commas
    const char *separator;      // one character, "tab" or "blank"
    const char *verdict_column; // as `column`, or "none"

    const char *header;     // "Name: value" to send with a download, or NULL
    const char *credit;     // or NULL
    bool has_category;      // else an entry without one takes it from the feed's name or title
    enum category category; // for entries that state none
    bool is_private;        // its hosts are not to be published in plain text
};

struct feed_context {
    const char *download_folder; // keeps the last download of each address; made when needed
    bool show_progress;
    int64_t now;     // in seconds, to judge what has expired; or 0 for the clock's time
    bool is_dry_run; // no download is kept
    bool force;      // a popularity list is taken although it shrank
};

// With any status but FEED_OK, discard what the sink was given.
enum feed_status {
    FEED_OK,
    // The fault lies in what the publisher sent, and may be gone at the next build:
    FEED_BROKEN,    // missing, unreachable, truncated or an error page
    FEED_AMBIGUOUS, // the problem names the option that settles it, or what to give instead
    FEED_TOO_LARGE,
    // A wrong configuration, no memory, or the sink's own refusal.
    FEED_REFUSED,
};
