#include "core/links/characters.h"

#define RANGE(last, class) ((uint32_t)(last) << 8 | CHARACTER_##class)

// Each range ends at its character, and starts after the one before. The letters include those that
// a browser turns into ASCII, such as circled and full-width ones.
static const uint32_t ranges[] = {
    RANGE(0xac, SEPARATOR),   RANGE(0xad, INVISIBLE),    RANGE(0xbf, SEPARATOR),
    RANGE(0x58f, LETTER),     RANGE(0x60b, UNSPACED),    RANGE(0x61f, SEPARATOR),
    RANGE(0x1cff, UNSPACED),  RANGE(0x1fff, LETTER),     RANGE(0x200a, SEPARATOR),
    RANGE(0x200d, INVISIBLE), RANGE(0x205f, SEPARATOR),  RANGE(0x2064, INVISIBLE),
    RANGE(0x206f, SEPARATOR), RANGE(0x218f, LETTER),     RANGE(0x245f, UNSPACED),
    RANGE(0x24ff, LETTER),    RANGE(0x2fff, UNSPACED),   RANGE(0x3001, SEPARATOR),
    RANGE(0x3002, WIDE_DOT),  RANGE(0x3004, SEPARATOR),  RANGE(0x3007, UNSPACED),
    RANGE(0x303f, SEPARATOR), RANGE(0xfdff, UNSPACED),   RANGE(0xfe0f, INVISIBLE),
    RANGE(0xfe6f, SEPARATOR), RANGE(0xfefe, UNSPACED),   RANGE(0xfeff, INVISIBLE),
    RANGE(0xff0c, SEPARATOR), RANGE(0xff0d, LETTER),     RANGE(0xff0e, WIDE_DOT),
    RANGE(0xff0f, SEPARATOR), RANGE(0xff19, LETTER),     RANGE(0xff20, SEPARATOR),
    RANGE(0xff3a, LETTER),    RANGE(0xff40, SEPARATOR),  RANGE(0xff5a, LETTER),
    RANGE(0xff60, SEPARATOR), RANGE(0xff61, WIDE_DOT),   RANGE(0xff64, SEPARATOR),
    RANGE(0xffdf, UNSPACED),  RANGE(0xffff, SEPARATOR),  RANGE(0x1f14f, LETTER),
    RANGE(0xdffff, UNSPACED), RANGE(0xe01ef, INVISIBLE),
};

enum character_class class_of_character(uint32_t character) {
    if (character < 0x80) {
        // A tab in a word was a character reference: a browser drops it, and a reader sees a gap.
        return character == '.'    ? CHARACTER_DOT
               : character == '\t' ? CHARACTER_UNSPACED
                                   : CHARACTER_SEPARATOR;
    }
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (character <= ranges[i] >> 8) {
            return (enum character_class)(ranges[i] & 0xff);
        }
    }
    return CHARACTER_SEPARATOR;
}

static const struct span schemes[] = {{"https", 5}, {"http", 4}, {"ftp", 3}, {"wss", 3}, {"ws", 2}};

static bool has_slash_at(struct span text, size_t at) {
    return at < text.length && (text.data[at] == '/' || text.data[at] == '\\');
}

size_t scheme_at(struct span text) {
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        size_t end = schemes[i].length + 1;
        if (has_slash_at(text, end) && text.data[end - 1] == ':' &&
            span_starts_with_any_case(text, schemes[i])) {
            while (has_slash_at(text, end)) {
                end++;
            }
            return end;
        }
    }
    return 0;
}

size_t scheme_before(struct span text, size_t colon) {
    if (!has_slash_at(text, colon + 1) || text.data[colon] != ':') {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        size_t length = schemes[i].length;
        if (colon >= length &&
            span_starts_with_any_case(span_from(text, colon - length), schemes[i])) {
            return length;
        }
    }
    return 0;
}
