// Takes a list to its next version. The order of writes makes any stop safe:
//
//   1. the new files of public/, which nothing names yet
//   2. the counting filter and the store
//   3. manifest.json, by rename
//
// Every run derives public/ from the store afresh, so the next one finishes what 3 left undone.
#pragma once

#include "store/locked_list.h"
#include "store/merge.h"

enum {
    LIST_MAX_ENTRIES = 50000000
};

struct publish_options {
    bool may_shrink;  // by more than half
    bool keeps_stale; // nothing was refreshed, so the list turns stale when it would have
};

struct published {
    struct manifest manifest;
    bool is_new_version;
    bool is_folded;
    uint64_t added, removed;
    size_t files_written;
};

// The list's policy must be prepared. Uses the change's claims up.
bool publish(struct locked_list *list, struct change *change, struct publish_options options,
             struct published *published, struct problem *problem);

bool fail_too_many_entries(struct problem *problem);
