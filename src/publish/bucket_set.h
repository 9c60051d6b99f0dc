// Sorts a version's entries into buckets, and publishes those with their index.
#pragma once

#include "publish/public_writer.h"
#include "store/feed_table.h"

// Start from {0}. It holds the finest division; a small list joins neighbours.
struct bucket_set {
    struct buffer records[1 << BUCKET_MAX_BITS];
    uint32_t counts[1 << BUCKET_MAX_BITS];
};

void bucket_set_add(struct bucket_set *set, const struct record_value *value);

// The most bits that leave 200 entries in every bucket. More than `previous` needs a margin, since
// each change of bits rewrites every bucket.
uint32_t bucket_set_bits(const struct bucket_set *set, uint32_t previous);

bool bucket_set_publish(const struct bucket_set *set, uint32_t bits, const struct feed_table *feeds,
                        struct public_writer *writer, struct file_ref *index_ref,
                        struct problem *problem);

void bucket_set_free(struct bucket_set *set);
