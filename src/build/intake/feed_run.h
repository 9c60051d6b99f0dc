// One feed in one build: it is left as it is, read and taken, held, or failed.
#pragma once

#include "build/intake/fetching.h"
#include "build/intake/intake.h"
#include "build/intake/tally.h"

// A feed's last read that was taken. Stored as it is.
struct last_read {
    uint64_t fingerprint; // of all that the result depends on; 0 if that is not known
    int64_t valid_until;  // or 0
    uint32_t list_run;    // in which it was last found good
    uint64_t doubts_digest;
    struct feed_history history;
    struct read_summary summary;
};

struct feed_run {
    uint8_t id;
    const struct feed_config *config;
    struct feed_state *state;
    struct feed_report *report;
    struct last_read last;
    struct tally_result tally;
    struct buffer examples; // the report's, before doubts add to them
};

// False only when the whole build must stop.
bool feed_run_take(struct intake *intake, struct feed_run *run, const struct fetch *fetch,
                   struct problem *problem);

struct span feed_run_note(struct intake *intake, const struct feed_run *run, enum feed_note note);
