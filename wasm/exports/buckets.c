// Reading an index and its buckets. JavaScript keeps what these calls output, so they have no
// state.
#include "core/wire/bucket.h"
#include "session.h"

#include <string.h>

// A bucket of a large list has thousands of records. Sorted into runs, a search reads only one run.
enum {
    RUN_COUNT = 64
};

// Outputs a byte with the number of bits, a byte with the number of buckets in a group, each
// bucket's digest, and a line for each feed's name. Returns NULL, or what is wrong with the bytes.
EXPORT(index_read) const char *export_index_read(const char *bytes, size_t length) {
    struct bucket_index index;
    enum index_status status = bucket_index_read(&index, (struct span){bytes, length});
    if (status) {
        return index_status_text(status);
    }
    uint32_t first;
    buffer_append_byte(fresh_output(), (char)index.bits);
    buffer_append_byte(&output, (char)bucket_group(&index, 0, &first));
    buffer_append(&output, index.digests, (size_t)DIGEST_BYTES << index.bits);
    for (size_t id = 0; id < FEED_ID_COUNT; id++) {
        buffer_append_span(&output, index.feed_names[id]);
        buffer_append_byte(&output, '\n');
    }
    return NULL;
}

EXPORT(bucket_of) uint32_t export_bucket_of(const uint8_t *digest, uint32_t bits) {
    return bucket_of(digest, bits);
}

EXPORT(run_of) uint32_t run_of(const char *digest) {
    return (uint8_t)digest[DIGEST_BYTES - 1] % RUN_COUNT;
}

// Outputs the u32 offset of each run and of the end, and then the runs. False for a damaged bucket.
EXPORT(bucket_sort)
bool export_bucket_sort(const char *bytes, size_t length, uint32_t bits, uint32_t number) {
    struct span records;
    if (!bucket_open((struct span){bytes, length}, bits, number, &records)) {
        return false;
    }
    uint32_t offsets[RUN_COUNT + 1] = {sizeof offsets};
    struct span rest = records;
    struct span record;
    while (bucket_take_record(&rest, &record)) {
        offsets[run_of(record.data) + 1] += (uint32_t)record.length;
    }
    if (rest.length) {
        return false;
    }
    for (size_t run = 0; run < RUN_COUNT; run++) {
        offsets[run + 1] += offsets[run];
    }
    buffer_append(fresh_output(), offsets, sizeof offsets);
    buffer_append_span(&output, records); // makes room; each record then moves to its run
    while (!output.failed && bucket_take_record(&records, &record)) {
        uint32_t *offset = &offsets[run_of(record.data)];
        memcpy(output.data + *offset, record.data, record.length);
        *offset += (uint32_t)record.length;
    }
    return true;
}

// Returns the first-seen day, or -1 for an absent entry. Outputs a byte for the category, one for
// whether the entry is widened, and one for each feed.
EXPORT(run_search)
int32_t export_run_search(const uint8_t *digest, const char *run, size_t length) {
    struct reason reason;
    if (bucket_search((struct span){run, length}, digest, &reason) != LOOKUP_FOUND) {
        return -1;
    }
    buffer_append_byte(fresh_output(), (char)reason.category);
    buffer_append_byte(&output, (char)reason.is_widened);
    buffer_append_span(&output, reason.feed_ids);
    return reason.since_day;
}

EXPORT(category_name) const char *export_category_name(enum category category) {
    return category_name(category);
}
