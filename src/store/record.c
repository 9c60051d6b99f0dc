#include "store/record.h"

#include "core/match/expression.h"
#include "core/match/protection.h"
#include "list/public_file.h"

#include <sodium.h>

enum {
    FIXED_BYTES = offsetof(struct record_value, sources)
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

bool record_decode(struct span key, struct span value, struct record *record) {
    if (value.length < FIXED_BYTES || key.length < 2 || key.data[0] == '/') {
        return false;
    }
    memcpy(&record->value, value.data, FIXED_BYTES);
    size_t end = FIXED_BYTES + record->value.source_count * sizeof(struct source);
    if (value.length < end || (value.length > end && key.length != KEY_MAX_BYTES)) {
        return false;
    }
    for (size_t i = 0; i < record->value.source_count; i++) {
        memcpy(&record->value.sources[i], value.data + FIXED_BYTES + i * sizeof(struct source),
               sizeof(struct source));
    }
    record->key = key;
    record->tail = span_from(value, end);
    return true;
}

void record_encode(const struct record *record, struct buffer *out) {
    out->length = 0;
    buffer_append(out, &record->value,
                  FIXED_BYTES + record->value.source_count * sizeof(struct source));
    buffer_append_span(out, record->tail);
}

size_t record_filter_hashes(uint8_t flags, const struct entry *entry, uint64_t hashes[2]) {
    size_t count = 0;
    if (flags & RECORD_IN_FILTER) {
        hashes[count++] = expression_of_entry(entry, NULL).hash;
    }
    if (flags & RECORD_HOLDS_MARKER) {
        hashes[count++] = marker_hash(hash_bytes(entry->text.data, entry->host_length, 0));
    }
    return count;
}

const char *exclusion_text(uint8_t exclusion) {
    return exclusion == EXCLUSION_ALLOWED ? "on an allow list"
                                          : protection_text((enum protection)exclusion);
}
