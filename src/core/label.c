#include "core/label.h"

#include "core/escape.h"
#include "core/host.h"
#include "core/punycode.h"

enum {
    // DNS ends at 63 characters, and a platform's cost grows with the square of the length.
    LABEL_MAX_BYTES = 1000,
    LABEL_MAX_ASCII = 4096,
    NOT_UTF8 = 0x110000,
};

struct range {
    uint32_t first, last;
};

static const struct range ignored[] = {
    {0xad, 0xad},     {0x34f, 0x34f},   {0x115f, 0x1160},   {0x17b4, 0x17b5},   {0x180b, 0x180f},
    {0x200b, 0x200b}, {0x2060, 0x2064}, {0x206a, 0x206f},   {0x3164, 0x3164},   {0xfe00, 0xfe0f},
    {0xfeff, 0xfeff}, {0xffa0, 0xffa0}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0100, 0xe01ef},
};

// Letters that IDNA leaves as they are, whatever stands beside them: lower-case Latin-1, Greek and
// Cyrillic, kana, Han and Hangul. A label of these needs no platform. Tests compare each with it.
static const struct range unmapped[] = {
    {'-', '-'},       {'0', '9'},       {'a', 'z'},       {0xdf, 0xf6},
    {0xf8, 0xff},     {0x3ac, 0x3ce},   {0x430, 0x45f},   {0x3041, 0x3096},
    {0x30a1, 0x30fc}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},
};

static bool is_in(uint32_t character, const struct range *ranges, size_t count) {
    for (size_t i = 0; i < count && character >= ranges[i].first; i++) {
        if (character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

// Decodes the character at `*at` and moves past it, or past one byte for NOT_UTF8.
static uint32_t next_character(struct span text, size_t *at) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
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
    if (character < smallest[more]) {
        return NOT_UTF8;
    }
    *at += more;
    return character;
}

size_t labels_prepare(char *name, size_t length) {
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        size_t start = at;
        uint32_t character = next_character((struct span){name, length}, &at);
        if (character < 0x80) {
            name[kept++] = ascii_lower((char)character);
        } else if (character == 0x3002 || character == 0xff0e || character == 0xff61) {
            name[kept++] = '.';
        } else if (!is_in(character, ignored, COUNT_OF(ignored))) {
            while (start < at) {
                name[kept++] = name[start++];
            }
        }
    }
    return kept;
}

static bool has_forbidden(struct span label) {
    for (size_t i = 0; i < label.length; i++) {
        // With a combining stroke after them, '<' and '>' become other characters.
        if (host_forbids(label.data[i]) &&
            !(is_one_of(label.data[i], "<>") &&
              span_starts_with(span_from(label, i + 1), SPAN("\u0338")))) {
            return true;
        }
    }
    return false;
}

static bool is_ascii(struct span label) {
    uint8_t all = 0;
    for (size_t i = 0; i < label.length; i++) {
        all |= (uint8_t)label.data[i];
    }
    return all < 0x80;
}

static bool append_if_unmapped(struct buffer *out, struct span label) {
    uint32_t characters[PUNYCODE_MAX_CHARACTERS];
    size_t count = 0;
    for (size_t at = 0; at < label.length; count++) {
        uint32_t character = next_character(label, &at);
        if (count == COUNT_OF(characters) || !is_in(character, unmapped, COUNT_OF(unmapped))) {
            return false;
        }
        characters[count] = character;
    }
    punycode_append(out, characters, count);
    return true;
}

bool label_append_ascii(struct buffer *out, struct span label, idna_function to_ascii) {
    if (has_forbidden(label)) {
        return false;
    }
    if (is_ascii(label)) {
        buffer_append_span(out, label);
        return true;
    }
    // Platforms disagree on non-ASCII after this prefix, and no browser resolves it.
    if (label.length > LABEL_MAX_BYTES || span_starts_with(label, SPAN("xn--"))) {
        return false;
    }
    if (append_if_unmapped(out, label)) {
        return true;
    }
    char *ascii = buffer_reserve(out, LABEL_MAX_ASCII);
    size_t length = ascii ? to_ascii(label.data, label.length, ascii, LABEL_MAX_ASCII) : 0;
    if (!length || has_forbidden((struct span){ascii, length})) {
        return false;
    }
    out->length += length;
    return true;
}
