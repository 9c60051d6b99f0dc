// One pass over one feed: what every format's reader is given, and how it reports.
#pragma once

#include "core/match/entry.h"
#include "core/url/escape.h"
#include "feed/sink.h"
#include "feed/source.h"

enum purpose {
    FOR_THREATS,
    FOR_POPULAR_SITES,
    FOR_ALLOWED_SITES,
    FOR_SUFFIXES,
};

// Functions that take a reading and return false have set its status and problem.
struct reading {
    const struct feed_source *source;
    const struct feed_sink *sink;
    struct problem *problem;
    const char *label;  // the feed's path or name, for messages
    const char *member; // the archive member being read, or NULL
    const char *format;
    enum feed_status status;
    enum purpose purpose;
    const struct unpack_request *unpacking;
    bool is_cut, has_dropped_stump;
    enum category category; // for entries that state none
    bool wants_sites;       // a list of good sites: every host counts, allowed or not
    uint64_t item_count, skip_count;
    char first_class;      // the first of the labels 0 and 1 that a record had, or NUL
    bool has_entry;        // some item was a URL or host
    struct buffer secrets; // values of the source's variables, each ending in a NUL
    struct url_parser parser;
    struct buffer scratch;
};

void reading_start(struct reading *reading, const struct feed_source *source, const char *label,
                   enum purpose purpose, struct problem *problem);
void reading_free(struct reading *reading);

// Ends the reading, unless it has ended already, and returns false. `line` may be 0.
__attribute__((format(printf, 4, 5))) bool reading_fail(struct reading *reading,
                                                        enum feed_status status, uint64_t line,
                                                        const char *format, ...);
bool reading_fail_memory(struct reading *reading);
// Tells of a doubt that costs no entry. Only the first is kept.
__attribute__((format(printf, 3, 4))) void reading_warn(struct reading *reading, uint64_t line,
                                                        const char *format, ...);
// How much of `text` a message quotes, for "%.*s".
int reading_excerpt_length(struct span text);

bool reading_add_item(struct reading *reading, const struct feed_item *item);
// An item with no category or date of its own.
static inline struct feed_item reading_item(const struct reading *reading, uint64_t line,
                                            struct span text) {
    return (struct feed_item){text, line, .category = reading->category};
}

bool reading_add(struct reading *reading, uint64_t line, struct span text);
// Returns true, so that a reader can go on with it.
bool reading_skip(struct reading *reading, uint64_t line, struct span text, const char *reason);
// A host that the feed calls good.
bool reading_add_allowed(struct reading *reading, uint64_t line, struct span text);

// Whether `text` is a URL or host. `entry` may be NULL, and lasts until the next call.
bool reading_is_entry(struct reading *reading, struct span text, struct entry *entry);
