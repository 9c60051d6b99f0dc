// The feeds of a list, by the one-byte id that entries and buckets carry.
#pragma once

#include "store/database.h"

enum {
    FEED_NAME_BYTES = 256,
    FEED_CREDIT_BYTES = 512,
    MAX_FEEDS = UINT8_MAX - 1
};

// Stored as it is.
struct feed_state {
    int64_t good_at; // seconds since 1970, of the last read that was taken
    int64_t named;   // distinct entries in that read, protected and allowed ones included
    int64_t is_private;
    char name[FEED_NAME_BYTES]; // empty for an id that is free
    char credit[FEED_CREDIT_BYTES];
};

struct feed_table {
    struct feed_state feeds[MAX_FEEDS + 1];
};

void feed_table_load(struct feed_table *table, struct database *database);
void feed_table_save(const struct feed_table *table, struct database *database);

// The id of the feed of that name, or -1.
int feed_table_find(const struct feed_table *table, const char *name);

// Appends the members of the manifest's "credits".
void feed_table_write_credits(const struct feed_table *table, struct buffer *out);
