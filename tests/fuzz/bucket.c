// A bucket index, a bucket, and the digest to look for.
#include "core/wire/bucket.h"
#include "native/text/text.h"
#include "support.h"

static void rewrite_index(const struct bucket_index *index) {
    struct buffer bytes = {0};
    struct bucket_index again;
    bucket_index_write(&bytes, index);
    require(!bucket_index_read(&again, buffer_span(&bytes)) && again.bits == index->bits);
    for (size_t id = 0; id < FEED_ID_COUNT; id++) {
        require(span_equals(again.feed_names[id], index->feed_names[id]));
    }
    buffer_free(&bytes);
}

static void confirm(const struct bucket_index *index, struct span bucket, const uint8_t *digest) {
    uint32_t first;
    uint32_t number = bucket_of(digest, index->bits);
    uint32_t count = bucket_group(index, number, &first);
    require(index->bits <= BUCKET_MAX_BITS && first <= number && number < first + count);
    struct buffer shown = {0};
    buffer_append(&shown, index->digests + first * DIGEST_BYTES, count * DIGEST_BYTES);

    struct reason reason;
    if (bucket_find(bucket, index->bits, digest, &reason) == LOOKUP_FOUND) {
        require(memmem(bucket.data, bucket.length, digest, DIGEST_BYTES));
        buffer_append_span(&shown, span_of(category_name(reason.category)));
        for (size_t i = 0; i < reason.feed_ids.length; i++) {
            text_append_printable(&shown, index->feed_names[(uint8_t)reason.feed_ids.data[i]]);
        }
    }
    buffer_free(&shown);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span parts[3];
    split_input(data, size, parts, COUNT_OF(parts));
    uint8_t digest[DIGEST_BYTES] = {0};
    memcpy(digest, parts[2].data, parts[2].length < DIGEST_BYTES ? parts[2].length : DIGEST_BYTES);
    struct bucket_index index;
    if (!bucket_index_read(&index, parts[0])) {
        rewrite_index(&index);
        confirm(&index, parts[1], digest);
    }
    free_copies(parts, COUNT_OF(parts));
    return 0;
}
