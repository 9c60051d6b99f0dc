// One pass over one feed: what every format's reader is given, and how it reports.
#pragma once

#include "core/base/text_set.h"
#include "core/links/links.h"
#include "core/match/entry.h"
#include "core/url/escape.h"
#include "feed/base/sink.h"
#include "feed/base/source.h"

#define REASON_ALLOWED "allowed by the feed"
#define REASON_BLOCKED "the file blocks it"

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
    enum purpose purpose;
    int64_t now;
    const char *label;       // the feed's path or name, for messages
    const char *member;      // the archive member being read, or NULL
    const char *stored_plan; // see plan.h
    const struct unpack_request *unpacking;
    bool is_cut;            // the download seems to end in the middle of a line
    enum category category; // for entries that state none

    enum feed_status status;
    uint64_t item_count, skip_count;
    int64_t valid_until;    // see feed_outcome
    bool has_entry;         // some item was a URL or host
    bool has_dropped_stump; // of the line that `is_cut` speaks of
    char first_class;       // the first of the labels 0 and 1 that a row had, or NUL
    struct text_set rulings;
    struct buffer secrets; // values of the source's variables, each ending in a NUL
    struct url_parser parser;
    struct link_finder finder;
    struct buffer scratch;
};

void reading_start(struct reading *reading, const struct feed_source *source, enum purpose purpose,
                   struct problem *problem);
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

// An item with no category or date of its own.
static inline struct feed_item reading_item(const struct reading *reading, uint64_t line,
                                            struct span text) {
    return (struct feed_item){text, line, .category = reading->category};
}

// Hands the item to `take`, which is one of the sink's functions or NULL.
bool reading_hand_over(struct reading *reading, feed_item_function take,
                       const struct feed_item *item);
bool reading_add_item(struct reading *reading, const struct feed_item *item);
bool reading_add(struct reading *reading, uint64_t line, struct span text);
// These two return true, so that a reader can go on with them.
bool reading_skip(struct reading *reading, uint64_t line, struct span text, const char *reason);
bool reading_skip_junk(struct reading *reading, uint64_t line, struct span text,
                       const char *reason);
// How many items and skips there have been.
uint64_t reading_count(const struct reading *reading);

// What the file itself calls a threat, or calls good. Only one of the two is what it is read for.
bool reading_add_blocked(struct reading *reading, const struct feed_item *item);
bool reading_add_allowed(struct reading *reading, uint64_t line, struct span text);

// Whether `text` is a URL or host. `entry` may be NULL, and lasts until the next call.
bool reading_is_entry(struct reading *reading, struct span text, struct entry *entry);
// Whether it also is an address, or under a real or reserved top-level domain.
bool reading_is_real_entry(struct reading *reading, struct span text);
