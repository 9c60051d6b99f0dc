// Decides whether a feed's new version can be believed, from what the feed was like before.
#pragma once

#include "native/system/problem.h"
#include "store/record.h"

enum {
    GUARD_SECONDS = 7 * SECONDS_IN_DAY, // how far the guards look back
    SAMPLE_SIZE = 64,
};

// One version of a feed. Start from {0}.
struct feed_measure {
    int64_t named;   // distinct entries
    int64_t known;   // those of them that are known sites, whole
    uint64_t digest; // of its entries, in any order
    // The least hashes of its entries, in order, which makes a fair sample.
    uint64_t sample[SAMPLE_SIZE];
    uint32_t sample_count;
    uint64_t survivors; // a bit for each hash of the last version's sample that is in this one
};

void feed_measure_add(struct feed_measure *measure, const struct feed_measure *last,
                      const struct entry *entry);

// The versions that were taken. Start from {0}.
struct feed_history {
    struct feed_measure last;
    struct feed_size {
        int64_t size, at;
    } peaks[GUARD_SECONDS / SECONDS_IN_DAY + 1]; // the greatest of each recent day
    struct feed_size before_jump;                // the size from which it last more than doubled
};

void feed_history_add(struct feed_history *history, const struct feed_measure *measure,
                      int64_t now);

// Each of these returns false, and says why, when the version is to be held.
bool guard_against_known_sites(const struct feed_history *history,
                               const struct feed_measure *measure, struct problem *problem);
bool guard_against_shrinking(const struct feed_history *history, const struct feed_measure *measure,
                             int64_t now, struct problem *problem);

bool feed_keeps_most_entries(const struct feed_history *history,
                             const struct feed_measure *measure);
