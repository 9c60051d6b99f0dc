#include "publish/ranking.h"

#include "store/readable.h"

enum {
    LONG_TOKEN_BYTES = 20,
    // Browsers hold a rule for each path, and few visitors follow the very same long one.
    LONGEST_PLAIN_PATH = 256,
};

// Words in lower case, like "confirm-your-bank-account", are no token however many they are.
static bool is_long_token(struct span piece) {
    size_t word_length = 0;
    for (size_t i = 0; i < piece.length; i++) {
        char c = piece.data[i];
        word_length = c == '-' || c == '_' ? 0 : word_length + 1;
        if (word_length && (c < 'a' || c > 'z' || word_length >= LONG_TOKEN_BYTES)) {
            return piece.length >= LONG_TOKEN_BYTES;
        }
    }
    return false;
}

// Whether it may hold something of one victim's: a query, an e-mail address or a token.
static bool may_be_personal(struct span path) {
    if (span_find(path, '?') < path.length || span_find(path, '@') < path.length ||
        memmem(path.data, path.length, "%40", strlen("%40"))) {
        return true;
    }
    while (path.length) {
        for (struct span segment = span_take(&path, '/'); segment.length;) {
            if (is_long_token(span_take(&segment, '.'))) {
                return true;
            }
        }
    }
    return false;
}

// The operator's own additions may be links that were sent to one colleague.
static bool has_readable_feed(const struct record_value *value, const struct feed_table *feeds) {
    for (size_t i = 0; i < value->source_count; i++) {
        if (value->sources[i].feed != MANUAL_FEED &&
            source_is_readable(&value->sources[i], feeds)) {
            return true;
        }
    }
    return false;
}

enum plain_kind plain_kind_of(const struct record_value *value, const struct entry *entry,
                              const struct feed_table *feeds) {
    if (!(value->flags & RECORD_IN_FILTER) || entry_is_ipfs(entry)) {
        return PLAIN_NOT;
    }
    if (entry_is_host(entry)) {
        return record_is_readable(value, feeds) ? PLAIN_HOST : PLAIN_NOT;
    }
    struct span path = entry_path(entry);
    bool is_plain = path.length <= LONGEST_PLAIN_PATH && has_readable_feed(value, feeds) &&
                    !may_be_personal(path);
    return is_plain ? PLAIN_PATH : PLAIN_NOT;
}

// By first-seen date, then by the run that listed it. The digest breaks ties the same way each
// time.
uint64_t rank_of(const struct record_value *value) {
    const uint64_t low_24_bits = 0xffffff;
    uint64_t day = value->flags & RECORD_BACKLOG ? 0 : value->since_day;
    return day << 48 | (value->run & low_24_bits) << 24 |
           (load_u32(value->digest + 4) & low_24_bits);
}

// Settles the floor byte by byte from the top, each time keeping only the ranks that share it.
struct cut cut_at(struct buffer *ranks, size_t wanted) {
    uint64_t *left = BUFFER_ITEMS(ranks, uint64_t);
    size_t count = BUFFER_COUNT(ranks, uint64_t);
    ranks->length = 0;
    if (wanted == 0) {
        return (struct cut){UINT64_MAX, 0};
    }
    if (count <= wanted) {
        return (struct cut){0, SIZE_MAX};
    }
    for (int shift = 56; shift >= 0; shift -= 8) {
        size_t with_byte[UINT8_MAX + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            with_byte[(uint8_t)(left[i] >> shift)]++;
        }
        uint8_t byte = UINT8_MAX;
        for (; with_byte[byte] < wanted; byte--) {
            wanted -= with_byte[byte];
        }
        for (size_t i = 0, kept = 0; with_byte[byte] < count && i < count; i++) {
            if ((uint8_t)(left[i] >> shift) == byte) {
                left[kept++] = left[i];
            }
        }
        count = with_byte[byte];
    }
    return (struct cut){left[0], wanted};
}
