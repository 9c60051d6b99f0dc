#include "core/url/label.h"

#include "core/base/utf8.h"
#include "core/url/punycode.h"

enum {
    // DNS ends at 63 characters, and a platform's cost grows with the square of the length.
    LABEL_MAX_BYTES = 1000,
    LABEL_MAX_ASCII = 4096,
};

struct range {
    uint32_t first, last;
};

static const struct range ignored[] = {
    {0xad, 0xad},     {0x34f, 0x34f},   {0x115f, 0x1160},   {0x17b4, 0x17b5},   {0x180b, 0x180f},
    {0x200b, 0x200b}, {0x2060, 0x2064}, {0x206a, 0x206f},   {0x3164, 0x3164},   {0xfe00, 0xfe0f},
    {0xfeff, 0xfeff}, {0xffa0, 0xffa0}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0100, 0xe01ef},
};

// What browsers have mapped since Unicode 15.1 and older platforms refuse or map otherwise. Without
// these, a listed host could be spelt so that it opens but does not match.
static const struct {
    uint32_t first, last, to;
} newly_mapped[] = {
    {0x4c0, 0x4c0, 0x4cf},      {0x10a0, 0x10c5, 0x2d00},   {0x1e9e, 0x1e9e, 0xdf},
    {0x2132, 0x2132, 0x214e},   {0x2183, 0x2183, 0x2184},   {0xa7cb, 0xa7cb, 0x264},
    {0xa7d2, 0xa7d2, 0xa7d3},   {0xa7d4, 0xa7d4, 0xa7d5},   {0xa7dc, 0xa7dc, 0x19b},
    {0xa7f1, 0xa7f1, 's'},      {0x1ccd6, 0x1ccef, 'a'},    {0x1ccf0, 0x1ccf9, '0'},
    {0x2f868, 0x2f868, 0x36fc}, {0x2f874, 0x2f874, 0x5f53}, {0x2f91f, 0x2f91f, 0x243ab},
    {0x2f95f, 0x2f95f, 0x7aee}, {0x2f9bf, 0x2f9bf, 0x45d7},
};

// Letters that IDNA leaves as they are, whatever stands beside them: lower-case Latin, Greek,
// Cyrillic and Armenian, Thai without its marks, kana, Han and Hangul. A label of these needs no
// platform. Tests compare each with it.
static const struct range unmapped[] = {
    {'-', '-'},       {'0', '9'},       {'a', 'z'},       {0xdf, 0xf6},
    {0xf8, 0xff},     {0x131, 0x131},   {0x3ac, 0x3ce},   {0x430, 0x45f},
    {0x561, 0x586},   {0xe01, 0xe30},   {0xe32, 0xe32},   {0xe40, 0xe46},
    {0x3041, 0x3096}, {0x30a1, 0x30fc}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},
};

// In these only every second character is, from the first: capitals lie between.
static const struct range unmapped_alternately[] = {
    {0x101, 0x12f}, {0x13a, 0x13e}, {0x142, 0x148},   {0x14b, 0x177},
    {0x17a, 0x17e}, {0x219, 0x21b}, {0x1ea1, 0x1ef9},
};

// Hebrew and Arabic letters. Beside any others they are subject to the bidi rule.
static const struct range unmapped_right_to_left[] = {
    {0x5d0, 0x5ea}, {0x621, 0x63a}, {0x641, 0x64a}};

// Spaces, punctuation, symbols and emoji beyond ASCII, but for those that IDNA turns into letters.
static const struct range symbols[] = {
    {0x80, 0xa9},     {0xab, 0xb1},       {0xb6, 0xb8},         {0xbb, 0xbf},     {0x2000, 0x200a},
    {0x200e, 0x205f}, {0x2190, 0x245f},   {0x2500, 0x2bff},     {0x3000, 0x3004}, {0x3008, 0x3020},
    {0xfe10, 0xfe6f}, {0xff01, 0xff0c},   {0xff1a, 0xff20},     {0xff3b, 0xff40}, {0xff5b, 0xff64},
    {0xfffc, 0xffff}, {0x1f300, 0x1faff}, {NOT_UTF8, NOT_UTF8},
};

// The range that holds the character, or NULL.
static const struct range *range_of(uint32_t character, const struct range *ranges, size_t count) {
    for (size_t i = 0; i < count && character >= ranges[i].first; i++) {
        if (character <= ranges[i].last) {
            return &ranges[i];
        }
    }
    return NULL;
}

#define RANGE_OF(character, ranges) range_of(character, ranges, COUNT_OF(ranges))

static bool is_unmapped(uint32_t character, bool right_to_left) {
    if (right_to_left) {
        return RANGE_OF(character, unmapped_right_to_left);
    }
    const struct range *range = RANGE_OF(character, unmapped_alternately);
    return range ? (character - range->first) % 2 == 0 : RANGE_OF(character, unmapped) != NULL;
}

// Writes what a character of `newly_mapped` becomes, which is never longer. 0 for any other.
static size_t write_newly_mapped(char *out, uint32_t character) {
    for (size_t i = 0; i < COUNT_OF(newly_mapped) && character >= newly_mapped[i].first; i++) {
        if (character <= newly_mapped[i].last) {
            return utf8_write(out, newly_mapped[i].to + (character - newly_mapped[i].first));
        }
    }
    return 0;
}

size_t labels_prepare(char *name, size_t length) {
    size_t kept = 0;
    // No browser takes such a label, and a change to its rest could complete an escape or a
    // character.
    bool is_broken = false;
    for (size_t at = 0; at < length;) {
        size_t start = at;
        uint32_t character = utf8_next((struct span){name, length}, &at);
        if (character < 0x80) {
            name[kept++] = ascii_lower((char)character);
        } else if (character == 0x3002 || character == 0xff0e || character == 0xff61) {
            name[kept++] = '.';
        } else if (is_broken || !RANGE_OF(character, ignored)) {
            size_t mapped = is_broken ? 0 : write_newly_mapped(name + kept, character);
            kept += mapped;
            while (!mapped && start < at) {
                name[kept++] = name[start++];
            }
        }
        is_broken =
            character == '%' || character == NOT_UTF8 || (is_broken && name[kept - 1] != '.');
    }
    return kept;
}

bool host_forbids(char c) {
    if (ascii_is_alphanumeric(c) || c == '.' || (uint8_t)c > 0x7f) {
        return false;
    }
    return (uint8_t)c <= ' ' || is_one_of(c, "#%<>^|\x7f") || is_one_of(c, HOST_DELIMITERS);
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
    bool right_to_left = false;
    for (size_t at = 0; at < label.length; count++) {
        uint32_t character = utf8_next(label, &at);
        right_to_left |= count == 0 && is_unmapped(character, true);
        if (count == COUNT_OF(characters) || !is_unmapped(character, right_to_left)) {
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

bool label_can_be_top_level(struct span label) {
    for (size_t at = 0; at < label.length;) {
        char c = label.data[at];
        if (ascii_is_alphanumeric(c) || (is_one_of(c, "-_") && at + 1 < label.length)) {
            at++;
        } else if ((uint8_t)c < 0x80 || RANGE_OF(utf8_next(label, &at), symbols)) {
            return false;
        }
    }
    return true;
}
