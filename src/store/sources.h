// What a change does to one record's sources, decision and date.
#pragma once

#include "store/change.h"

struct source_update {
    struct record_value *value;
    const struct change *change;
    int64_t now;
    uint64_t claimed[FEED_ID_COUNT / 64]; // a bit for each feed that has named the entry
    bool is_backlog; // the record is new, and so far every claim is undated and of a first read
    bool is_judged;  // a feed's claim brought its exclusion
    bool has_turned_private; // a source that was readable is so no longer
};

// Apply each of the record's claims between these two.
struct source_update sources_begin(struct record_value *value, const struct change *change,
                                   int64_t now);
void sources_apply(struct source_update *update, struct claim claim);
void sources_end(struct source_update *update);

// Whether the change can alter a record that it has no claim for: this one, or any.
bool sources_are_at_risk(const struct record_value *value, const struct change *change,
                         int64_t now);
bool change_risks_sources(const struct change *change);
