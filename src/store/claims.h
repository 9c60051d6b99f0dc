// What one run says of entries: which feed names which, before any of it reaches the store.
#pragma once

#include "core/base/text_set.h"
#include "store/record.h"

struct claim {
    uint8_t feed;
    enum category category;
    uint16_t since_day; // 0 when undated
    uint8_t exclusion;
    bool delists; // for MANUAL_FEED
    bool narrows; // for MANUAL_FEED: drops the entry's widened sources, and decides nothing
    bool forgets; // takes back the operator's decision, or an entry that the feed has revoked
    bool is_widened;
    bool is_private; // never published as plain text
};

// Start from {0}.
struct claims {
    struct text_set set; // key, NUL, feed, tail
    uint64_t seed;
    struct buffer scratch;
};

enum claim_status {
    CLAIM_NEW,
    CLAIM_REPEATED, // by the same feed; the earlier date and the higher category stand
    CLAIM_NO_MEMORY,
};

enum claim_status claims_add(struct claims *claims, const struct entry *entry, struct claim claim);

// Starts loading the memory that adding this claim will need. Do other work in between.
void claims_prefetch(const struct claims *claims, const struct entry *entry, uint8_t feed);

// These change a claim that the feed has made, and return false if it has made none.
bool claims_set_exclusion(struct claims *claims, const struct entry *entry, uint8_t feed,
                          uint8_t exclusion);
bool claims_withdraw(struct claims *claims, const struct entry *entry, uint8_t feed);

// Orders them as the store orders its keys, then by feed. None can be added afterwards.
void claims_sort(struct claims *claims);

static inline size_t claims_count(const struct claims *claims) {
    return text_set_count(&claims->set);
}

struct claim claims_at(const struct claims *claims, size_t index, struct span *key,
                       struct span *tail);

// An upper bound on what they add to the store.
size_t claims_store_bytes(const struct claims *claims);

void claims_free(struct claims *claims);
