// Takes a list to its next version. The order of writes makes any stop safe:
//
//   1. the new files of public/, which nothing names yet
//   2. the counting filter and the store
//   3. manifest.json, by rename
//
// A run that finds the store ahead of the manifest rebuilds every part, and so finishes what 3
// left undone.
#pragma once

#include "store/locked_list.h"
#include "store/merge.h"

enum {
    LIST_MAX_ENTRIES = 50000000
};

struct publish_options {
    bool may_shrink;  // by more than half
    bool keeps_stale; // nothing was refreshed, so the list turns stale when it would have
    bool is_decision; // from `add` and its like: keeps stale, and needs a store that is up to date
    preview_function preview; // hears of each entry that is added or removed; may be NULL
    void *context;
};

struct published {
    struct manifest manifest;
    bool is_new_version;
    bool is_folded;
    bool is_hardened; // its entries crowd an ordinary filter, as if chosen for their hashes
    uint64_t entries, added, removed;
    uint64_t suppressed; // entries of feeds that a decision keeps off the list
    size_t files_written;
};

// The list's exclusions must be prepared. Uses the change up. On a list that is opened as a preview
// it writes nothing, and gives the counts alone.
bool publish(struct locked_list *list, struct change *change, struct publish_options options,
             struct published *published, struct problem *problem);

// Deletes replaced files early when the disk is nearly full. `publish` does so too.
void publish_make_room(struct locked_list *list);

bool fail_too_many_entries(struct problem *problem);
