// What a character can be to a host name in running text.
#pragma once

#include "core/base/utf8.h"

enum character_class {
    CHARACTER_SEPARATOR, // blanks and punctuation
    CHARACTER_LETTER,    // with digits, '-' and '_'
    CHARACTER_INVISIBLE, // browsers drop it from a host
    CHARACTER_UNSPACED,  // of a script that may touch a link with no blank between; or an emoji
    CHARACTER_DOT,
    CHARACTER_WIDE_DOT, // ends a Chinese or Japanese sentence, and in a host stands for a dot
};

enum character_class class_of_character(uint32_t character);

static inline bool is_name_byte(char c) {
    return (uint8_t)((c | 0x20) - 'a') < 26 || ascii_is_digit(c) || c == '-' || c == '_';
}

// The class of the character at `*at`, which moves past it.
static inline enum character_class take_class(struct span text, size_t *at) {
    if (is_name_byte(text.data[*at])) {
        ++*at;
        return CHARACTER_LETTER;
    }
    return class_of_character(utf8_next(text, at));
}

// The length of "https://" or the like at the start of `text`, with any slashes; or 0.
size_t scheme_at(struct span text);

// The length of the scheme's name that ends at `colon`, when a slash follows; or 0.
size_t scheme_before(struct span text, size_t colon);
