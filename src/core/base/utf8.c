#include "core/base/utf8.h"

// By the number of bytes after the first.
static const uint32_t smallest_character[UTF8_MAX_BYTES] = {0, 0x80, 0x800, 0x10000};
static const uint8_t lead_bits[UTF8_MAX_BYTES] = {0, 0xc0, 0xe0, 0xf0};

uint32_t utf8_next(struct span text, size_t *at) {
    uint8_t lead = (uint8_t)text.data[(*at)++];
    if (lead < 0x80) {
        return lead;
    }
    size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (lead < 0xc0 || lead > 0xf4 || more > text.length - *at) {
        return NOT_UTF8;
    }
    uint32_t character = lead & (0x3fU >> more);
    for (size_t i = 0; i < more; i++) {
        uint8_t next = (uint8_t)text.data[*at + i];
        if (next >> 6 != 2) {
            return NOT_UTF8;
        }
        character = character << 6 | (next & 0x3fU);
    }
    if (character < smallest_character[more]) {
        return NOT_UTF8;
    }
    *at += more;
    return character;
}

size_t utf8_write(char *out, uint32_t character) {
    size_t more = UTF8_MAX_BYTES - 1;
    while (character < smallest_character[more]) {
        more--;
    }
    for (size_t at = more; at; at--) {
        out[at] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    out[0] = (char)(lead_bits[more] | character);
    return more + 1;
}
