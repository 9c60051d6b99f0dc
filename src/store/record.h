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
    EXCLUSION_DOUBTED = 14,
    EXCLUSION_ALLOWED = 15,
};

enum record_flag {
    RECORD_DELISTED = 1,
    RECORD_IN_FILTER = 2,    // listed, and under no listed host that says the same
    RECORD_HOLDS_MARKER = 4, // the first such path of its host
    RECORD_BACKLOG = 8,      // undated, and already there when its feed was first read
    RECORD_PLACEMENT = RECORD_IN_FILTER | RECORD_HOLDS_MARKER,
};

enum source_flag {
    SOURCE_WIDENED = 1, // the feed names only a URL on this host
    SOURCE_PRIVATE = 2, // the feed bars this entry from plain text
};

struct source {
    uint8_t feed;
    uint8_t category;
    uint8_t flags;
    uint32_t last_seen_at; // seconds since 1970 if it is only kept; 0 while the feed names it
};

struct record_value {
    uint8_t digest[DIGEST_BYTES]; // set once it has been in the filter
    uint32_t run;                 // that put it into the filter; its id in the counting filter
    uint16_t since_day;
    uint8_t flags;
    uint8_t exclusion;
    uint8_t source_count;
    struct source sources[UINT8_MAX]; // in feed order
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

static inline bool key_is_host(struct span key) {
    return span_find(key, '/') == key.length;
}

// Rebuilds the entry in `text`. False when out of memory.
bool record_entry(const struct record *record, struct buffer *text, struct entry *entry);

// Day 0 stands for no date.
static inline uint16_t earlier_day(uint16_t a, uint16_t b) {
    return a && (!b || a < b) ? a : b;
}

// Makes a record that has no source, flag or date.
void record_start(struct record *record, struct span key, struct span tail);
// False when the bytes are no record. The record points into them.
bool record_decode(struct span key, struct span value, struct record *record);
// Replaces the contents of `out` with the value.
void record_encode(const struct record *record, struct buffer *out);

// Adds the source, in the place of its feed's earlier one.
void record_set_source(struct record_value *value, struct source source);
void record_drop_source(struct record_value *value, uint8_t feed);

static inline bool record_is_manual(const struct record_value *value) {
    return value->source_count && value->sources[0].feed == MANUAL_FEED;
}

// An operator's own decision stands above the exclusions.
static inline bool record_is_listed(const struct record_value *value) {
    return value->source_count && !(value->flags & RECORD_DELISTED) &&
           (value->exclusion == EXCLUSION_NONE || record_is_manual(value));
}

// A feed would list it, but for the operator's decision.
static inline bool record_is_suppressed(const struct record_value *value) {
    return value->source_count && value->flags & RECORD_DELISTED &&
           value->exclusion == EXCLUSION_NONE;
}

// No source names it outright.
bool record_is_widened(const struct record_value *value);
// Where its sources disagree, the highest.
enum category record_category(const struct record_value *value);

const char *exclusion_text(uint8_t exclusion);
