// What the store knows of one entry, and how that is laid out.
//
// The key is the host backwards, a dot, and the path. A host is therefore followed by all that it
// covers, and a single ordered pass can tell which entries need a place in the filter:
//
//     elpmaxe.dab.    elpmaxe.dab./login    elpmaxe.dab.www.
#pragma once

#include "core/match/entry.h"
#include "core/wire/bucket.h"

enum {
    // LMDB's keys end at 511 bytes. Past this length a hash stands in and the value has the tail.
    KEY_PLAIN_BYTES = 470,
    KEY_MAX_BYTES = KEY_PLAIN_BYTES + 2 * DIGEST_BYTES,
    MANUAL_FEED = 0,
    // Besides these, an exclusion is an `enum protection`.
    EXCLUSION_NONE = 0,
    EXCLUSION_ALLOWED = 15,
};

enum record_flag {
    RECORD_DELISTED = 1,
    RECORD_IN_FILTER = 2,    // listed, and under no listed host
    RECORD_HOLDS_MARKER = 4, // the first such path of its host
};

struct source {
    uint8_t feed;
    uint8_t category;
};

// The stored value is this, up to the last source, and then the tail.
struct record_value {
    uint8_t digest[DIGEST_BYTES];
    uint32_t id; // under which the counting filter holds it
    uint16_t since_day;
    uint8_t flags;
    uint8_t exclusion;
    uint8_t source_count;
    struct source sources[UINT8_MAX];
};

struct record {
    struct span key;
    struct span tail;
    struct record_value value;
};

// Appends the entry's key to `key` and returns its tail, which points into the entry.
struct span record_key_of(const struct entry *entry, struct buffer *key);

// The part of a key that is its host's whole key.
static inline struct span key_host(struct span key) {
    return span_first(key, span_find(key, '/'));
}

// Rebuilds the entry in `text`. False when out of memory.
bool record_entry(const struct record *record, struct buffer *text, struct entry *entry);

// False when the bytes are no record. The record points into them.
bool record_decode(struct span key, struct span value, struct record *record);
// Replaces the contents of `out` with the value.
void record_encode(const struct record *record, struct buffer *out);

static inline bool record_is_manual(const struct record_value *value) {
    return value->source_count && value->sources[0].feed == MANUAL_FEED;
}

// An operator's own decision stands above the guards.
static inline bool record_is_listed(const struct record_value *value) {
    return value->source_count && !(value->flags & RECORD_DELISTED) &&
           (value->exclusion == EXCLUSION_NONE || record_is_manual(value));
}

// The entry's keys in the filter: none, its own, or its own and its host's marker.
size_t record_filter_hashes(uint8_t flags, const struct entry *entry, uint64_t hashes[2]);

const char *exclusion_text(uint8_t exclusion);
