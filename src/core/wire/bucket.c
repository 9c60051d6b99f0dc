#include "core/wire/bucket.h"

// The fourth byte of a magic is the format.
#define BUCKET_MAGIC "usb\1"
#define INDEX_MAGIC "usi\1"

enum {
    HEADER_BYTES = 8,
    AT_CATEGORY = DIGEST_BYTES,
    AT_DAY = AT_CATEGORY + 1,
    AT_FEED_COUNT = AT_DAY + 2,
    AT_FEEDS = AT_FEED_COUNT + 1,
    WIDENED_BIT = 0x80, // of the category
};

static uint32_t bucket_label(uint32_t bits, uint32_t number) {
    return bits << 16 | number;
}

void bucket_begin(struct buffer *out, uint32_t bits, uint32_t number) {
    uint32_t label = bucket_label(bits, number);
    buffer_append_span(out, SPAN(BUCKET_MAGIC));
    buffer_append(out, &label, sizeof label);
}

void bucket_append(struct buffer *out, const uint8_t digest[DIGEST_BYTES],
                   const struct reason *reason) {
    buffer_append(out, digest, DIGEST_BYTES);
    buffer_append_byte(out, (char)(reason->category | (reason->is_widened ? WIDENED_BIT : 0)));
    buffer_append(out, &reason->since_day, sizeof reason->since_day);
    buffer_append_byte(out, (char)reason->feed_ids.length);
    buffer_append_span(out, reason->feed_ids);
}

bool bucket_open(struct span bucket, uint32_t bits, uint32_t number, struct span *records) {
    if (bucket.length < HEADER_BYTES || !span_starts_with(bucket, SPAN(BUCKET_MAGIC)) ||
        load_u32(bucket.data + 4) != bucket_label(bits, number)) {
        return false;
    }
    *records = span_from(bucket, HEADER_BYTES);
    return true;
}

bool bucket_take_record(struct span *records, struct span *record) {
    if (records->length < AT_FEEDS) {
        return false;
    }
    size_t length = AT_FEEDS + (size_t)(uint8_t)records->data[AT_FEED_COUNT];
    if (records->length < length) {
        return false;
    }
    *record = span_first(*records, length);
    *records = span_from(*records, length);
    return true;
}

enum lookup bucket_search(struct span records, const uint8_t digest[DIGEST_BYTES],
                          struct reason *reason) {
    for (struct span record; bucket_take_record(&records, &record);) {
        if (load_u64(record.data) == load_u64(digest) &&
            load_u64(record.data + 8) == load_u64(digest + 8)) {
            uint8_t category = (uint8_t)record.data[AT_CATEGORY];
            *reason = (struct reason){
                .category = (enum category)(category & ~WIDENED_BIT),
                .since_day = load_u16(record.data + AT_DAY),
                .feed_ids = span_from(record, AT_FEEDS),
                .is_widened = category & WIDENED_BIT,
            };
            return LOOKUP_FOUND;
        }
    }
    return records.length ? LOOKUP_DAMAGED : LOOKUP_ABSENT;
}

enum lookup bucket_find(struct span bucket, uint32_t bits, const uint8_t digest[DIGEST_BYTES],
                        struct reason *reason) {
    struct span records;
    return bucket_open(bucket, bits, bucket_of(digest, bits), &records)
               ? bucket_search(records, digest, reason)
               : LOOKUP_DAMAGED;
}

const char *index_status_text(enum index_status status) {
    static const char *const texts[] = {
        [INDEX_OK] = "fine",
        [INDEX_UNKNOWN_FORMAT] = "not a bucket index of a known format",
        [INDEX_TOO_MANY_BITS] =
            "the list asks for more than 12 bits of a hash, which would reveal too much",
        [INDEX_CUT_SHORT] = "the bucket index is cut short",
    };
    return texts[status];
}

enum index_status bucket_index_read(struct bucket_index *index, struct span bytes) {
    if (bytes.length < HEADER_BYTES || !span_starts_with(bytes, SPAN(INDEX_MAGIC))) {
        return INDEX_UNKNOWN_FORMAT;
    }
    for (size_t id = 0; id < FEED_ID_COUNT; id++) {
        index->feed_names[id] = SPAN("");
    }
    index->bits = load_u32(bytes.data + 4);
    if (index->bits > BUCKET_MAX_BITS) {
        return INDEX_TOO_MANY_BITS;
    }
    struct span rest = span_from(bytes, HEADER_BYTES);
    size_t digest_bytes = (size_t)DIGEST_BYTES << index->bits;
    if (rest.length < digest_bytes) {
        return INDEX_CUT_SHORT;
    }
    index->digests = (const uint8_t *)rest.data;
    for (rest = span_from(rest, digest_bytes); rest.length;) {
        size_t length = rest.length < 2 ? 0 : (uint8_t)rest.data[1];
        if (rest.length < 2 + length) {
            return INDEX_CUT_SHORT;
        }
        index->feed_names[(uint8_t)rest.data[0]] = (struct span){rest.data + 2, length};
        rest = span_from(rest, 2 + length);
    }
    return INDEX_OK;
}

uint32_t bucket_group(const struct bucket_index *index, uint32_t number, uint32_t *first) {
    uint32_t bucket_count = 1U << index->bits;
    *first = number - number % BUCKET_GROUP;
    return bucket_count < BUCKET_GROUP ? bucket_count : BUCKET_GROUP;
}

void bucket_index_write(struct buffer *out, const struct bucket_index *index) {
    buffer_append_span(out, SPAN(INDEX_MAGIC));
    buffer_append(out, &index->bits, sizeof index->bits);
    buffer_append(out, index->digests, (size_t)DIGEST_BYTES << index->bits);
    for (size_t id = 0; id < FEED_ID_COUNT; id++) {
        if (index->feed_names[id].length) {
            buffer_append_byte(out, (char)id);
            buffer_append_byte(out, (char)index->feed_names[id].length);
            buffer_append_span(out, index->feed_names[id]);
        }
    }
}
