// What a build made of each feed, as text and as JSON.
#pragma once

#include "feed/feed.h"
#include "publish/publish.h"

// What became of one of a feed's records.
enum fate {
    FATE_ACCEPTED,
    FATE_DUPLICATE,
    FATE_JUNK,
    FATE_PROTECTED,
    FATE_DOUBTED,
    FATE_ALLOWED,
    FATE_SKIPPED, // it names no threat
    FATE_COUNT,
};

#define HOW_TO_ACCEPT_DOUBTED                                                                      \
    "accept one with `urlsieve add`, or all of a feed's with --trusted (trusted = yes)"

enum standing {
    STANDING_OK,
    STANDING_HELD,   // not taken; its last good entries stay
    STANDING_FAILED, // not taken, and it has no entries in the list
};

// What one read found. It is stored, to be told again while the feed does not change.
struct read_summary {
    uint64_t counts[FATE_COUNT];
    uint64_t widened; // hosts, which are no records of the feed
    char format[16];
    char columns[FEED_PLAN_BYTES];
    char plan[FEED_PLAN_BYTES];
    struct problem problem; // a warning, or why the feed was not taken
};

// Start from {0}.
struct feed_report {
    const char *name;
    enum standing standing;
    bool is_unchanged; // and so it was not read
    bool has_new_plan;
    int64_t changed_at; // seconds since 1970, or 0
    struct read_summary read;
    struct buffer examples; // for `example_take`
};

struct example {
    uint64_t line;
    struct span text, reason;
};

// Counts the record, and keeps it as an example unless there are plenty. `reason` may be NULL.
void report_note(struct feed_report *report, enum fate fate, uint64_t line, struct span text,
                 const char *reason);
// Takes the next example of that fate off `rest`. False when there is none.
bool example_take(struct span *rest, enum fate fate, struct example *example);

uint64_t report_records_read(const struct feed_report *report);
const char *fate_name(enum fate fate);

// Start from {0}. Each list of texts is of lines.
struct build_report {
    struct buffer feeds;         // struct feed_report
    struct buffer dropped;       // the last build's other feeds
    struct buffer dropped_lists; // and its other site lists, as in "--allow ours.txt"
    struct buffer suppressed;    // entries that feeds name, and a decision keeps off the list
    struct buffer ended;         // entries whose decision has run out
    bool is_dry_run;
    struct buffer to_add, to_remove; // in a dry run
    int64_t now;
    struct published published;
    struct key_text key;
};

static inline size_t report_feed_count(const struct build_report *report) {
    return BUFFER_COUNT(&report->feeds, struct feed_report);
}

static inline struct feed_report *report_feed(const struct build_report *report, size_t index) {
    return BUFFER_ITEMS(&report->feeds, struct feed_report) + index;
}

void report_add_line(struct buffer *lines, struct span text);
size_t report_count_feeds(const struct build_report *report, enum standing standing);
bool report_took_all(const struct build_report *report);
void report_free(struct build_report *report);

void report_append_text(struct buffer *out, const struct build_report *report);
void report_append_json(struct buffer *out, const struct build_report *report);

// One line on the version that is now out.
void report_append_outcome(struct buffer *out, const struct published *published);
