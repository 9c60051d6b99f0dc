// The second half of a tally: it judges the records that were read, claims them and counts them.
#pragma once

#include "build/intake/tally.h"
#include "build/intake/widening.h"

// One record on its way from the reader to the judge.
struct sighting {
    enum fate fate; // FATE_ACCEPTED for an entry, which has yet to be judged
    bool is_recent; // for widening
    struct claim claim;
    uint64_t line;
    struct span written;
    struct span reason; // with its NUL
    struct entry entry;
};

// Copies it, and its texts.
void sighting_append(struct buffer *batch, const struct sighting *sighting);

// Set the first three, and leave the rest zero. While the feed is read, it and all that it changes
// belong to the second core.
struct judge {
    const struct tally_request *request;
    struct feed_report *report;
    struct widening widening;
    struct buffer doubts;
    int64_t named, known; // as in `struct feed_measure`
};

// The work of a relay, whose context is the judge. False when out of memory or past the list's
// limit.
bool judge_batch(void *context, struct span batch);

// The number that `taken_back` has for an entry.
enum {
    REVOKED = 1,
    CANCELLED = 2,
    LINE_SHIFT = 2, // of the line that cancels it
};

// Applies what the feed took back, widens, appends the doubts, and frees the judge. False when out
// of memory.
bool judge_finish(struct judge *judge, const struct text_map *taken_back, struct buffer *doubts);
