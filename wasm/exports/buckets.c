// Confirmation against one version's buckets.
#include "core/wire/bucket.h"
#include "session.h"

static struct bucket_index bucket_index;

// NULL, or what is wrong with the bytes.
EXPORT(index_open) const char *export_index_open(const char *bytes, size_t length) {
    return bucket_index_open(&bucket_index, (struct span){bytes, length});
}

EXPORT(bucket_of) uint32_t export_bucket_of(const uint8_t *digest) {
    return bucket_of(digest, bucket_index.bits);
}

// Outputs the digests of the files in a bucket's group, and returns the first one's number.
EXPORT(bucket_group) uint32_t export_bucket_group(uint32_t number) {
    uint32_t first;
    uint32_t count = bucket_group(&bucket_index, number, &first);
    buffer_append(fresh_output(), bucket_index.digests + first * DIGEST_BYTES,
                  count * DIGEST_BYTES);
    return first;
}

// Returns the first-seen day, and outputs the category and each feed on a line of its own. Returns
// -1 for an absent entry and -2 for a malformed bucket.
EXPORT(bucket_find)
int32_t export_bucket_find(const uint8_t *digest, const char *bucket, size_t length) {
    struct reason reason;
    enum lookup lookup =
        bucket_find((struct span){bucket, length}, bucket_index.bits, digest, &reason);
    if (lookup != LOOKUP_FOUND) {
        return lookup == LOOKUP_ABSENT ? -1 : -2;
    }
    buffer_append_span(fresh_output(), span_of(category_name(reason.category)));
    for (size_t i = 0; i < reason.feed_ids.length; i++) {
        buffer_append_byte(&output, '\n');
        buffer_append_span(&output, bucket_index.feed_names[(uint8_t)reason.feed_ids.data[i]]);
    }
    return reason.since_day;
}
