// The feeds of a list, by the one-byte id that entries and buckets carry.
#pragma once

#include "store/database.h"

enum {
    FEED_NAME_BYTES = 256,
    FEED_CREDIT_BYTES = 512,
    FEED_QUIET_DAYS = 30, // after which a feed that has not changed is warned of
    MAX_FEEDS = UINT8_MAX - 1
};

// Stored as it is. New fields go last, and are 0 in a state that was stored without them. Times are
// in seconds since 1970.
struct feed_state {
    int64_t good_at; // of the last read that was taken; 0 while it has no entries in the list
    int64_t named;   // distinct entries in that read, protected and allowed ones included
    int64_t is_private;
    char name[FEED_NAME_BYTES]; // empty for an id that is free
    char credit[FEED_CREDIT_BYTES];
    int64_t changed_at; // when it last gave other entries than before
};

// What builds remember of a feed besides.
enum feed_note {
    NOTE_LAST_READ,
    NOTE_EXAMPLES,
    NOTE_DOUBTS,
    NOTE_COUNT,
};

struct feed_table {
    struct feed_state feeds[MAX_FEEDS + 1];
    // Borrowed until they are saved. A stored note stays where `data` is NULL.
    struct span new_notes[MAX_FEEDS + 1][NOTE_COUNT];
};

void feed_table_load(struct feed_table *table, struct database *database);
void feed_table_save(const struct feed_table *table, struct database *database);
// An upper bound on what saving adds to the store.
size_t feed_table_bytes(const struct feed_table *table);

// The id of the feed of that name, or -1.
int feed_table_find(const struct feed_table *table, const char *name);

// Frees the id, and its notes.
void feed_table_drop(struct feed_table *table, uint8_t id);

// The newest note, saved or not. Empty when there is none. Valid until the store's next write.
struct span feed_table_note(const struct feed_table *table, struct database *database, uint8_t id,
                            enum feed_note note);
