// What a build made of each feed, as text and as JSON.
#pragma once

#include "publish/publish.h"

// What became of one of a feed's records.
enum fate {
    FATE_ACCEPTED,
    FATE_DUPLICATE,
    FATE_JUNK,
    FATE_PROTECTED,
    FATE_ALLOWED,
    FATE_SKIPPED, // it names no threat
    FATE_COUNT,
};

enum standing {
    STANDING_OK,
    STANDING_HELD,   // not taken; its last good entries stay
    STANDING_FAILED, // not taken, and it has no entries in the list
};

// Start from {0}.
struct feed_report {
    const char *name;
    const char *format;
    struct buffer columns; // the names of those that were read, between commas
    enum standing standing;
    struct problem problem;
    uint64_t counts[FATE_COUNT];
    struct buffer examples[FATE_COUNT];
};

// `reason` may be NULL.
void report_note(struct feed_report *report, enum fate fate, uint64_t line, struct span text,
                 const char *reason);
// "; line 1, "TEXT": REASON" for the first record that gave no entry, if there is one.
void report_append_first_refusal(struct buffer *out, const struct feed_report *report);

struct build_report {
    struct buffer feeds;   // struct feed_report
    struct buffer dropped; // names of the last build's other feeds, each ended by a newline
    struct published published;
    struct key_text key;
};

size_t report_count_feeds(const struct build_report *report, enum standing standing);
bool report_took_all(const struct build_report *report);
void report_free(struct build_report *report);

void report_append_text(struct buffer *out, const struct build_report *report);
void report_append_json(struct buffer *out, const struct build_report *report);

// One line on the version that is now out.
void report_append_outcome(struct buffer *out, const struct published *published);
