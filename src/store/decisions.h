// The operator's own decisions, with their notes and dates. Nothing here is ever published.
#pragma once

#include "store/change.h"

enum {
    DECISION_NOTE_MAX_BYTES = 1000
};

// Times are seconds since 1970.
struct decision {
    struct entry entry;
    bool delists;
    enum category category; // when it lists
    int64_t decided_at;     // 0 when unknown
    int64_t ends_at;        // 0 for never
    struct span note;
};

// These add the claim and the row. False when out of memory.
bool change_decide(struct change *change, const struct decision *decision);
bool change_forget(struct change *change, const struct entry *entry);

// Adds to the change the end of each decision whose time has come. False when out of memory.
bool decisions_end_expired(struct database *database, int64_t now, struct change *change);

// The decision that a record shows, which has no note or end. False when it shows none.
bool decision_of_record(const struct record_value *value, const struct entry *entry,
                        struct decision *decision);

// Writes the row alone, for a decision that the store's records already hold.
void decision_put(struct database *database, const struct decision *decision);

// What these give is valid until the store's next write.
bool decision_find(struct database *database, const struct entry *entry, struct decision *decision);
typedef void (*decision_visitor)(void *context, const struct decision *decision);
// A store of format 1 that is opened read-only has no rows, and is searched whole.
void decisions_each(struct database *database, decision_visitor visit, void *context);
