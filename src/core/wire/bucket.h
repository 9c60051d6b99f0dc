// Confirmation: buckets of hashed entries, and the index that names them. See docs/formats.md.
#pragma once

#include "core/base/buffer.h"
#include "core/base/category.h"

enum {
    DIGEST_BYTES = 16, // the start of a SHA-256
    BUCKET_MAX_BITS = 12,
    BUCKET_MAX_BYTES = 4 * 1024 * 1024,
    // Clients ask for a whole aligned group. Decoys that depended on the expression in any other
    // way would tell the server more about it than its bucket does.
    BUCKET_GROUP = 4,
    FEED_ID_COUNT = 256,
    SECONDS_IN_DAY = 24 * 60 * 60,
};

static inline uint32_t bucket_of(const uint8_t digest[DIGEST_BYTES], uint32_t bits) {
    return ((uint32_t)digest[0] << 8 | digest[1]) >> (16 - bits);
}

// Why an entry is listed.
struct reason {
    enum category category;
    uint16_t since_day; // days since 1970
    struct span feed_ids;
    bool is_widened; // only a page under the entry was reported
};

void bucket_begin(struct buffer *out, uint32_t bits, uint32_t number);
void bucket_append(struct buffer *out, const uint8_t digest[DIGEST_BYTES],
                   const struct reason *reason);

enum lookup {
    LOOKUP_ABSENT,
    LOOKUP_FOUND,
    LOOKUP_DAMAGED,
};

// False unless `bucket` is the file of that number.
bool bucket_open(struct span bucket, uint32_t bits, uint32_t number, struct span *records);

// Takes the first record, which starts with its digest. False when no whole one is left.
bool bucket_take_record(struct span *records, struct span *record);

enum lookup bucket_search(struct span records, const uint8_t digest[DIGEST_BYTES],
                          struct reason *reason);

// Opens the bucket and searches it.
enum lookup bucket_find(struct span bucket, uint32_t bits, const uint8_t digest[DIGEST_BYTES],
                        struct reason *reason);

// A view of the caller's bytes.
struct bucket_index {
    uint32_t bits;
    const uint8_t *digests; // of each bucket's file
    struct span feed_names[FEED_ID_COUNT];
};

enum index_status {
    INDEX_OK,
    INDEX_UNKNOWN_FORMAT,
    INDEX_TOO_MANY_BITS,
    INDEX_CUT_SHORT,
};

const char *index_status_text(enum index_status status);

enum index_status bucket_index_read(struct bucket_index *index, struct span bytes);

// The buckets to ask for in order to read `number`: how many, from `*first`.
uint32_t bucket_group(const struct bucket_index *index, uint32_t number, uint32_t *first);

void bucket_index_write(struct buffer *out, const struct bucket_index *index);
