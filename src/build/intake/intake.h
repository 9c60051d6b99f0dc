// Takes a build's feeds into one change: each is read, left as it is, held or dropped.
#pragma once

#include "build/build.h"
#include "build/intake/text_map.h"

// Set the first five, and leave the rest zero.
struct intake {
    const struct build_request *request;
    const struct feed_context *context;
    struct locked_list *list;
    struct change *change;
    struct build_report *report;

    int64_t dropped_entries; // of the last build's other feeds
    uint64_t exclusions_digest;
    struct text_map spared;
    struct fetch *fetches;
    struct feed_run *runs;
};

// Fills the change, the report and the list's feeds, which borrow from the intake.
bool intake_feeds(struct intake *intake, struct problem *problem);

void intake_free(struct intake *intake);
