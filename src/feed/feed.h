// Fetches a feed, reads it in whatever format it comes, and hands over the threats that it names.
// Different feeds may be fetched and read on different threads at once.
#pragma once

#include "feed/base/sink.h"
#include "feed/base/source.h"

// A feed's bytes, ready to be read. It borrows the source and the context.
struct feed_copy;

// Downloads or opens the feed. `copy` is NULL unless the status is FEED_OK.
enum feed_status feed_fetch(const struct feed_source *source, const struct feed_context *context,
                            struct feed_copy **copy, struct problem *problem);

// The same for the same bytes. It is 0 for a pipe, whose bytes are not known beforehand.
uint64_t feed_digest(const struct feed_copy *copy);

// With `was_taken` a download becomes the last good copy of its address. `copy` may be NULL.
void feed_release(struct feed_copy *copy, bool was_taken);

// How a feed was read. The texts quote the feed, so they may hold any bytes but NUL.
struct feed_outcome {
    const char *format;            // "unknown" if it did not come to that
    char columns[FEED_PLAN_BYTES]; // as in `"url", column 4`; may be empty
    // To store and to show, as in `csv, separator ";", column "url", verdict "status"`.
    char plan[FEED_PLAN_BYTES];
    // The stored plan no longer fitted, and a new one was guessed.
    bool is_new_plan;
    char options[FEED_PLAN_BYTES]; // that give the plan outright: `--format csv --column "url"`
    // When an entry expires, after which the same bytes give other entries; or 0.
    int64_t valid_until;
};

// Reads the copy, once. `stored_plan` is that of the last read that was taken, or empty; the
// source's own options outrank it. With FEED_OK, `problem` holds a warning or is empty.
enum feed_status feed_read_copy(struct feed_copy *copy, const char *stored_plan,
                                const struct feed_sink *sink, struct feed_outcome *outcome,
                                struct problem *problem);

// The next three fetch and read a list of good names. When a download fails, the last good copy is
// read and `problem` says why; else its text is empty.

// A popularity list: every host or URL in it is an item. One that arrives cut counts as failed.
enum feed_status feed_read_sites(const char *location, const struct feed_context *context,
                                 const struct feed_sink *sink, struct problem *problem);

// An allow file: what it blocks, if it also does that, is skipped. Its junk comes as items.
enum feed_status feed_read_allowed(const char *location, const struct feed_context *context,
                                   const struct feed_sink *sink, struct problem *problem);

// A Public Suffix List: each rule ("co.uk", "*.ck", "!www.ck") is an item. It is downloaded at
// most once a day.
enum feed_status feed_read_suffixes(const char *location, const struct feed_context *context,
                                    const struct feed_sink *sink, struct problem *problem);
