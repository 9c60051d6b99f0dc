// What one run of `publish` leaves in the store for the next.
#pragma once

#include "store/database.h"

// Bytes that stay as they are stored unless a part makes new ones.
struct ledger_bytes {
    struct span stored; // valid until the store's next write
    struct buffer next;
    bool is_replaced;
};

struct ledger {
    int64_t version;
    int64_t stale_at;
    int64_t run;        // counts the runs
    int64_t rebuilt_at; // seconds since 1970, when every part was last made afresh and verified
    int64_t must_purge; // replaced files still show names that have turned private
    struct ledger_bytes private_feeds; // a byte for each id

    // For the parts.
    int64_t base_run; // that last folded the counting filter
    int64_t filter_sequence;
    int64_t bucket_bits;
    int64_t hosts_floor;
    struct ledger_bytes ranked_hosts;
    int64_t newest, newest_host_floor, newest_path_floor;
    struct ledger_bytes newest_base;
};

void ledger_load(struct ledger *ledger, struct database *database);
void ledger_save(const struct ledger *ledger, struct database *database);
void ledger_free(struct ledger *ledger);
