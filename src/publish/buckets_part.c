// The buckets and their index. A bucket's records are in the order of their digests, so that a
// patched one is the same file as a rebuilt one.
#include "native/text/text_sort.h"
#include "publish/version.h"

#include <stdlib.h>

enum {
    FINEST_COUNT = 1 << BUCKET_MAX_BITS,
    // A bucket hides each entry among at least this many.
    CROWD = 200,
    // More bits need a margin, since each change of bits rewrites every bucket.
    CROWD_TO_SPLIT = 210,
    // So full a bucket shows that the list has outgrown its bits.
    OVERFULL = 4 * CROWD,
};

struct bucket_work {
    struct version *version;
    uint32_t bits;
    uint8_t digests[FINEST_COUNT][DIGEST_BYTES]; // of each bucket's file
    struct buffer file;

    // For rebuilding: the records by their digests' first byte, and how many the finest division
    // would put into each bucket.
    struct buffer records[UINT8_MAX + 1];
    uint32_t counts[FINEST_COUNT];
};

static void end_work(struct bucket_work *work) {
    for (size_t i = 0; i < COUNT_OF(work->records); i++) {
        buffer_free(&work->records[i]);
    }
    buffer_free(&work->file);
    free(work);
}

// Appends nothing for one that is not in the filter.
static void append_record(struct buffer *out, const struct record_value *value) {
    if (!(value->flags & RECORD_IN_FILTER)) {
        return;
    }
    char feed_ids[COUNT_OF(value->sources)];
    for (size_t i = 0; i < value->source_count; i++) {
        feed_ids[i] = (char)value->sources[i].feed;
    }
    struct reason reason = {.category = record_category(value),
                            .since_day = value->since_day,
                            .feed_ids = {feed_ids, value->source_count},
                            .is_widened = record_is_widened(value)};
    bucket_append(out, value->digest, &reason);
}

static void begin_bucket(struct bucket_work *work, uint32_t number) {
    work->file.length = 0;
    bucket_begin(&work->file, work->bits, number);
}

static bool put_bucket(struct bucket_work *work, uint32_t number, struct problem *problem) {
    if (work->file.failed) {
        return fail_memory(problem);
    }
    if (work->file.length > BUCKET_MAX_BYTES) {
        return fail(problem, "bucket %u would be larger than the 4 MiB that clients accept",
                    number);
    }
    struct file_ref ref;
    bool ok = public_writer_put(&work->version->writer, FILE_BUCKET, buffer_span(&work->file), &ref,
                                problem);
    memcpy(work->digests[number], ref.sha256, DIGEST_BYTES);
    return ok;
}

static bool put_index(struct bucket_work *work, struct problem *problem) {
    struct version *version = work->version;
    const struct feed_table *feeds = &version->list->feeds;
    struct bucket_index index = {.bits = work->bits, .digests = work->digests[0]};
    for (size_t id = 0; id < COUNT_OF(feeds->feeds); id++) {
        index.feed_names[id] = span_of(feeds->feeds[id].name);
    }
    work->file.length = 0;
    bucket_index_write(&work->file, &index);
    version->ledger.bucket_bits = work->bits;
    return work->file.failed
               ? fail_memory(problem)
               : public_writer_put(&version->writer, FILE_INDEX, buffer_span(&work->file),
                                   &version->manifest->index, problem);
}

// Records in order, to be taken off the front.
struct record_queue {
    struct text_set records;
    size_t next;
};

// Empty at the end.
static struct span first_of(const struct record_queue *queue) {
    return queue->next < text_set_count(&queue->records) ? text_set_at(&queue->records, queue->next)
                                                         : SPAN("");
}

// FINEST_COUNT at the end.
static uint32_t first_bucket(const struct record_queue *queue, uint32_t bits) {
    struct span record = first_of(queue);
    return record.length ? bucket_of((const uint8_t *)record.data, bits) : FINEST_COUNT;
}

static bool queue_edits(struct span edits, struct record_queue *gone, struct record_queue *come) {
    struct buffer before = {0};
    struct buffer after = {0};
    for (struct record_edit edit; record_edit_take(&edits, &edit);) {
        before.length = after.length = 0;
        append_record(&before, &edit.before.value);
        append_record(&after, &edit.after.value);
        if (span_equals(buffer_span(&before), buffer_span(&after))) {
            continue;
        }
        if (before.length) {
            text_set_append(&gone->records, buffer_span(&before), 0);
        }
        if (after.length) {
            text_set_append(&come->records, buffer_span(&after), 0);
        }
    }
    text_set_sort(&gone->records);
    text_set_sort(&come->records);
    bool ok = !before.failed && !after.failed && !text_set_has_failed(&gone->records) &&
              !text_set_has_failed(&come->records);
    buffer_free(&before);
    buffer_free(&after);
    return ok;
}

static bool patch_bucket(struct bucket_work *work, uint32_t number, struct span old_records,
                         struct record_queue *gone, struct record_queue *come,
                         struct problem *problem) {
    begin_bucket(work, number);
    size_t count = 0;
    for (struct span old; bucket_take_record(&old_records, &old);) {
        for (; first_of(come).length && span_compare(first_of(come), old) < 0;
             come->next++, count++) {
            buffer_append_span(&work->file, first_of(come));
        }
        if (span_equals(old, first_of(gone))) {
            gone->next++;
        } else {
            buffer_append_span(&work->file, old);
            count++;
        }
    }
    for (; first_bucket(come, work->bits) == number; come->next++, count++) {
        buffer_append_span(&work->file, first_of(come));
    }
    bool has_right_bits =
        (count >= CROWD || work->bits == 0) && (count <= OVERFULL || work->bits == BUCKET_MAX_BITS);
    return has_right_bits && first_bucket(gone, work->bits) != number &&
           put_bucket(work, number, problem);
}

static bool patch_touched_buckets(struct bucket_work *work, struct problem *problem) {
    struct record_queue gone = {0};
    struct record_queue come = {0};
    struct buffer old = {0};
    bool ok = queue_edits(buffer_span(&work->version->merged.edits), &gone, &come);
    for (uint32_t number = 0; ok && number < 1U << work->bits; number++) {
        if (first_bucket(&gone, work->bits) == number ||
            first_bucket(&come, work->bits) == number) {
            struct span records;
            ok = public_bucket_read(work->version->writer.folder, work->digests[number], &old,
                                    problem) &&
                 bucket_open(buffer_span(&old), work->bits, number, &records) &&
                 patch_bucket(work, number, records, &gone, &come, problem);
        }
    }
    text_set_free(&gone.records);
    text_set_free(&come.records);
    buffer_free(&old);
    return ok;
}

static bool patch_buckets(struct version *version, struct problem *problem) {
    struct bucket_work *work = calloc(1, sizeof *work);
    if (!work) {
        return false;
    }
    work->version = version;
    struct bucket_index index;
    bool ok = public_file_read(version->writer.folder, FILE_INDEX, &version->previous->index,
                               &work->file, problem) &&
              bucket_index_read(&index, buffer_span(&work->file)) == INDEX_OK;
    if (ok) {
        work->bits = index.bits;
        memcpy(work->digests, index.digests, (size_t)DIGEST_BYTES << index.bits);
        ok = patch_touched_buckets(work, problem) && put_index(work, problem);
    }
    end_work(work);
    return ok;
}

static uint32_t smallest_bucket(const struct bucket_work *work, uint32_t bits) {
    uint32_t joined = 1U << (BUCKET_MAX_BITS - bits);
    uint32_t smallest = UINT32_MAX;
    for (uint32_t i = 0, count = 0; i < FINEST_COUNT; i++) {
        count += work->counts[i];
        if ((i + 1) % joined == 0) {
            smallest = count < smallest ? count : smallest;
            count = 0;
        }
    }
    return smallest;
}

static uint32_t choose_bits(const struct bucket_work *work) {
    const struct version *version = work->version;
    int64_t previous = version->previous->version ? version->ledger.bucket_bits : BUCKET_MAX_BITS;
    uint32_t bits = BUCKET_MAX_BITS;
    while (bits && smallest_bucket(work, bits) < (bits > previous ? CROWD_TO_SPLIT : CROWD)) {
        bits--;
    }
    return bits;
}

static bool put_all_buckets(struct bucket_work *work, struct problem *problem) {
    bool ok = true;
    uint32_t number = 0;
    begin_bucket(work, number);
    for (size_t group = 0; ok && group < COUNT_OF(work->records); group++) {
        struct text_set sorted = {0};
        struct span rest = buffer_span(&work->records[group]);
        for (struct span record; bucket_take_record(&rest, &record);) {
            text_set_append(&sorted, record, 0);
        }
        work->file.failed |= work->records[group].failed || text_set_has_failed(&sorted);
        text_set_sort(&sorted);
        for (size_t i = 0; ok && i < text_set_count(&sorted); i++) {
            struct span record = text_set_at(&sorted, i);
            // Of several buckets none is empty, so this skips none.
            if (bucket_of((const uint8_t *)record.data, work->bits) != number) {
                ok = put_bucket(work, number, problem);
                begin_bucket(work, ++number);
            }
            buffer_append_span(&work->file, record);
        }
        text_set_free(&sorted);
    }
    return ok && put_bucket(work, number, problem);
}

static bool rebuild_buckets(struct version *version, struct problem *problem) {
    struct bucket_work *work = calloc(1, sizeof *work);
    if (!work) {
        return fail_memory(problem);
    }
    work->version = version;
    for (size_t i = 0; i < inventory_count(&version->inventory); i++) {
        struct record record;
        inventory_record(&version->inventory, i, &record);
        if (record.value.flags & RECORD_IN_FILTER) {
            append_record(&work->records[record.value.digest[0]], &record.value);
            work->counts[bucket_of(record.value.digest, BUCKET_MAX_BITS)]++;
        }
    }
    work->bits = choose_bits(work);
    bool ok = put_all_buckets(work, problem) && put_index(work, problem);
    end_work(work);
    return ok;
}

const struct part buckets_part = {patch_buckets, rebuild_buckets};
