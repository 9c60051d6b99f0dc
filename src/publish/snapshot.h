// All that one version publishes, derived from the stored entries and the counting filter.
#pragma once

#include "core/match/sieve_draft.h"
#include "publish/bucket_set.h"

// Start from {0}, and add the stages to `draft`.
struct snapshot {
    struct sieve_draft draft;
    struct bucket_set buckets;
    struct buffer hosts;
};

bool snapshot_complete(struct snapshot *snapshot, struct database *database,
                       const struct protections *protections, const struct feed_table *feeds,
                       struct problem *problem);

// Checks every listed entry against the sealed filter, as a client would.
bool snapshot_verify(const struct snapshot *snapshot, struct database *database,
                     struct problem *problem);

// Leaves it as at the start.
void snapshot_free(struct snapshot *snapshot);
