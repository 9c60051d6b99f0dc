// All that one run asks of the store.
#pragma once

#include "store/claims.h"
#include "store/database.h"

enum feed_action {
    FEED_KEEP,    // its stored entries stay; its claims are ignored
    FEED_REPLACE, // its claims are all that it names now
    FEED_DROP,    // neither counts
};

struct feed_terms {
    bool is_first_read;
    int64_t keep_seconds; // for which an entry stays after the feed last named it
    int64_t last_read_at; // seconds since 1970, of the read before this one
};

// Start from {0}. Claims of MANUAL_FEED always apply, and leave its other entries alone.
struct change {
    struct claims claims;
    enum feed_action actions[FEED_ID_COUNT];
    struct feed_terms terms[FEED_ID_COUNT];
    bool judges_kept; // the exclusions are new, so entries that only stay are judged as well
    struct buffer rows;
};

// Has a row written in the same transaction as the claims. An empty value deletes it.
void change_put(struct change *change, enum database_table table, struct span key,
                struct span value);
void change_write_rows(const struct change *change, struct database *database);

void change_free(struct change *change);
