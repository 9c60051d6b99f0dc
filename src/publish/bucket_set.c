#include "publish/bucket_set.h"

enum {
    CROWD = 200,
    CROWD_TO_SPLIT = 210
};

void bucket_set_add(struct bucket_set *set, const struct record_value *value) {
    char feed_ids[COUNT_OF(value->sources)];
    struct reason reason = {CATEGORY_OTHER, value->since_day, {feed_ids, value->source_count}};
    for (size_t i = 0; i < value->source_count; i++) {
        enum category category = (enum category)value->sources[i].category;
        reason.category = category > reason.category ? category : reason.category;
        feed_ids[i] = (char)value->sources[i].feed;
    }
    uint32_t number = bucket_of(value->digest, BUCKET_MAX_BITS);
    bucket_append(&set->records[number], value->digest, &reason);
    set->counts[number]++;
}

static uint32_t smallest_bucket(const struct bucket_set *set, uint32_t bits) {
    uint32_t joined = 1U << (BUCKET_MAX_BITS - bits);
    uint32_t smallest = UINT32_MAX;
    for (uint32_t i = 0, count = 0; i < COUNT_OF(set->counts); i++) {
        count += set->counts[i];
        if ((i + 1) % joined == 0) {
            smallest = count < smallest ? count : smallest;
            count = 0;
        }
    }
    return smallest;
}

uint32_t bucket_set_bits(const struct bucket_set *set, uint32_t previous) {
    uint32_t bits = BUCKET_MAX_BITS;
    while (bits && smallest_bucket(set, bits) < (bits > previous ? CROWD_TO_SPLIT : CROWD)) {
        bits--;
    }
    return bits;
}

static bool publish_bucket(const struct bucket_set *set, uint32_t bits, uint32_t number,
                           struct buffer *file, struct public_writer *writer,
                           struct buffer *digests, struct problem *problem) {
    uint32_t joined = 1U << (BUCKET_MAX_BITS - bits);
    file->length = 0;
    bucket_begin(file, bits, number);
    for (uint32_t i = number * joined; i < (number + 1) * joined; i++) {
        buffer_append_span(file, buffer_span(&set->records[i]));
        file->failed |= set->records[i].failed;
    }
    struct file_ref ref;
    if (file->failed) {
        return fail_memory(problem);
    }
    if (file->length > BUCKET_MAX_BYTES) {
        return fail(problem, "bucket %u would be larger than the 4 MiB that clients accept",
                    number);
    }
    if (!public_writer_put(writer, FILE_BUCKET, buffer_span(file), &ref, problem)) {
        return false;
    }
    buffer_append(digests, ref.sha256, DIGEST_BYTES);
    return !digests->failed || fail_memory(problem);
}

bool bucket_set_publish(const struct bucket_set *set, uint32_t bits, const struct feed_table *feeds,
                        struct public_writer *writer, struct file_ref *index_ref,
                        struct problem *problem) {
    struct buffer file = {0};
    struct buffer digests = {0};
    bool ok = true;
    for (uint32_t number = 0; ok && number < 1U << bits; number++) {
        ok = publish_bucket(set, bits, number, &file, writer, &digests, problem);
    }
    if (ok) {
        struct bucket_index index = {.bits = bits, .digests = (const uint8_t *)digests.data};
        for (size_t id = 0; id < COUNT_OF(feeds->feeds); id++) {
            index.feed_names[id] = span_of(feeds->feeds[id].name);
        }
        file.length = 0;
        bucket_index_write(&file, &index);
        ok = file.failed
                 ? fail_memory(problem)
                 : public_writer_put(writer, FILE_INDEX, buffer_span(&file), index_ref, problem);
    }
    buffer_free(&file);
    buffer_free(&digests);
    return ok;
}

void bucket_set_free(struct bucket_set *set) {
    for (size_t i = 0; i < COUNT_OF(set->records); i++) {
        buffer_free(&set->records[i]);
    }
}
