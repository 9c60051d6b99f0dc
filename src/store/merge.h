// Applies a run's claims to the stored entries, in key order. Builds, additions and removals all
// come through here. It visits only the hosts that the change touches.
#pragma once

#include "store/change.h"
#include "store/locked_list.h"

// Counts over all stored records.
struct totals {
    uint64_t entries; // listed
    uint64_t suppressed;
    uint64_t filter_keys;
};

typedef void (*preview_function)(void *context, const struct entry *entry, bool is_added);

struct merge_options {
    uint32_t run;    // which new keys of the filter are stamped with
    bool visits_all; // also the records that the change does not touch, counting them afresh
    preview_function preview; // may be NULL
    void *context;
};

struct merge_result {
    struct totals totals;
    uint64_t added, removed;
    bool has_turned_private; // a feed now bars an entry that it let be read before

    // The records that changed, and were or are listed. When they are so many that starting
    // afresh is as quick, they are not kept.
    struct buffer edits;
    bool has_all_edits;
};

// Writes nothing to a store that is read-only.
bool merge_change(struct locked_list *list, const struct change *change,
                  struct merge_options options, struct merge_result *result,
                  struct problem *problem);

// One of `edits`. A record that was not there, or is gone, has no source.
struct record_edit {
    struct record before, after;
};

// Takes the first edit off `rest`. False when there is none.
bool record_edit_take(struct span *rest, struct record_edit *edit);
