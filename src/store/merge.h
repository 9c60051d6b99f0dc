// Applies a run's claims to the stored entries in one ordered pass, and works out what that does to
// the filter. Builds, additions and removals all come through here.
#pragma once

#include "store/claims.h"
#include "store/exclusions.h"

enum feed_action {
    FEED_KEEP,    // its stored entries stay; its claims are ignored
    FEED_REPLACE, // its claims are all that it names now
    FEED_DROP,    // neither counts
};

// Claims of MANUAL_FEED always apply, and leave its other entries alone.
struct change {
    struct claims claims;
    enum feed_action actions[FEED_ID_COUNT];
    bool judges_kept; // the policy is new, so entries that only stay are held to it as well
};

struct filter_edit {
    uint64_t hash;
    uint32_t id;
    bool adds;
};

struct merge_result {
    uint64_t entries;
    uint64_t added, removed;
    uint64_t filter_keys;
    struct buffer edits; // struct filter_edit
};

// New keys of the filter get `id`.
bool merge_change(struct database *database, const struct change *change,
                  struct exclusions *exclusions, uint32_t id, struct merge_result *result,
                  struct problem *problem);
