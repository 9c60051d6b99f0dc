#include "store/record.h"

#include "core/match/protection.h"
#include "list/public_file.h"

#include <sodium.h>

// A stored value is the fixed fields, each source, and the tail. A source is its feed, a byte of
// these bits, and its last-seen time if it has one.
enum {
    FIXED_BYTES = offsetof(struct record_value, source_count) + 1,
    SOURCE_BYTES = 2,
    CATEGORY_MASK = 0x0f,
    SOURCE_FLAGS_SHIFT = 4,
    HAS_LAST_SEEN = 0x80,
};

static void append_reversed(struct buffer *out, struct span text) {
    char *end = buffer_reserve(out, text.length);
    if (!end) {
        return;
    }
    size_t i = 0;
    for (; i + 8 <= text.length; i += 8) {
        store_u64(end + i, __builtin_bswap64(load_u64(text.data + text.length - i - 8)));
    }
    for (; i < text.length; i++) {
        end[i] = text.data[text.length - i - 1];
    }
    out->length += text.length;
}

struct span record_key_of(const struct entry *entry, struct buffer *key) {
    append_reversed(key, entry_host(entry));
    buffer_append_byte(key, '.');
    struct span path = span_from(entry->text, entry->host_length);
    size_t room = KEY_PLAIN_BYTES - entry->host_length - 1;
    if (path.length <= room) {
        buffer_append_span(key, path);
        return SPAN("");
    }
    uint8_t digest[DIGEST_BYTES];
    char hex[2 * DIGEST_BYTES + 1];
    digest_of(entry->text, digest);
    buffer_append_span(key, span_first(path, room));
    buffer_append_span(key, span_of(sodium_bin2hex(hex, sizeof hex, digest, sizeof digest)));
    return span_from(path, room);
}

bool record_entry(const struct record *record, struct buffer *text, struct entry *entry) {
    struct span key = record->tail.length ? span_first(record->key, KEY_PLAIN_BYTES) : record->key;
    size_t host_length = key_host(key).length - 1;
    text->length = 0;
    append_reversed(text, span_first(key, host_length));
    buffer_append_span(text, span_from(key, host_length + 1));
    buffer_append_span(text, record->tail);
    *entry = (struct entry){.text = buffer_span(text), .host_length = host_length};
    return !text->failed;
}

void record_start(struct record *record, struct span key, struct span tail) {
    record->key = key;
    record->tail = tail;
    memset(&record->value, 0, FIXED_BYTES);
}

static bool decode_source(struct span *rest, struct source *source) {
    if (rest->length < SOURCE_BYTES) {
        return false;
    }
    uint8_t bits = (uint8_t)rest->data[1];
    *source = (struct source){.feed = (uint8_t)rest->data[0],
                              .category = bits & CATEGORY_MASK,
                              .flags = (bits & ~HAS_LAST_SEEN) >> SOURCE_FLAGS_SHIFT};
    *rest = span_from(*rest, SOURCE_BYTES);
    if (bits & HAS_LAST_SEEN) {
        if (rest->length < sizeof source->last_seen_at) {
            return false;
        }
        source->last_seen_at = load_u32(rest->data);
        *rest = span_from(*rest, sizeof source->last_seen_at);
    }
    return true;
}

bool record_decode(struct span key, struct span value, struct record *record) {
    if (value.length < FIXED_BYTES || key.length < 2 || key.data[0] == '/') {
        return false;
    }
    memcpy(&record->value, value.data, FIXED_BYTES);
    struct span rest = span_from(value, FIXED_BYTES);
    for (size_t i = 0; i < record->value.source_count; i++) {
        if (!decode_source(&rest, &record->value.sources[i])) {
            return false;
        }
    }
    record->key = key;
    record->tail = rest;
    return !rest.length || key.length == KEY_MAX_BYTES;
}

void record_encode(const struct record *record, struct buffer *out) {
    out->length = 0;
    buffer_append(out, &record->value, FIXED_BYTES);
    for (size_t i = 0; i < record->value.source_count; i++) {
        const struct source *source = &record->value.sources[i];
        uint8_t bits = (uint8_t)(source->category | source->flags << SOURCE_FLAGS_SHIFT |
                                 (source->last_seen_at ? HAS_LAST_SEEN : 0));
        buffer_append(out, (uint8_t[]){source->feed, bits}, SOURCE_BYTES);
        if (source->last_seen_at) {
            buffer_append(out, &source->last_seen_at, sizeof source->last_seen_at);
        }
    }
    buffer_append_span(out, record->tail);
}

void record_drop_source(struct record_value *value, uint8_t feed) {
    uint8_t kept = 0;
    for (size_t i = 0; i < value->source_count; i++) {
        if (value->sources[i].feed != feed) {
            value->sources[kept++] = value->sources[i];
        }
    }
    value->source_count = kept;
}

void record_set_source(struct record_value *value, struct source source) {
    record_drop_source(value, source.feed);
    size_t at = value->source_count++;
    for (; at && value->sources[at - 1].feed > source.feed; at--) {
        value->sources[at] = value->sources[at - 1];
    }
    value->sources[at] = source;
}

bool record_is_widened(const struct record_value *value) {
    for (size_t i = 0; i < value->source_count; i++) {
        if (!(value->sources[i].flags & SOURCE_WIDENED)) {
            return false;
        }
    }
    return value->source_count > 0;
}

enum category record_category(const struct record_value *value) {
    enum category highest = CATEGORY_OTHER;
    for (size_t i = 0; i < value->source_count; i++) {
        enum category category = (enum category)value->sources[i].category;
        highest = category > highest ? category : highest;
    }
    return highest;
}

const char *exclusion_text(uint8_t exclusion) {
    switch (exclusion) {
    case EXCLUSION_ALLOWED:
        return "on an allow list";
    case EXCLUSION_DOUBTED:
        return "a known site, which is doubted";
    default:
        return protection_text((enum protection)exclusion);
    }
}
