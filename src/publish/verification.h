// Nothing is published that misses an entry.
#pragma once

#include "publish/inventory.h"
#include "store/merge.h"

// The listed records that a filter is held to: some of an inventory, or those of a run's edits.
struct record_walk {
    const struct inventory *inventory;
    size_t next, end;
    struct span edits;
    struct record_edit edit;
};

// NULL after the last.
const struct record *record_walk_next(struct record_walk *walk);

// Checks each of the records against the sealed filter, as a client would.
bool verify_filter(struct span filter, const struct record_walk *records, struct problem *problem);
