// Borrowed byte ranges, and the little-endian integers that every format uses.
#pragma once

#include "core/base/compact.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "filters are used in place");

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Bytes that someone else owns. Not NUL-terminated.
struct span {
    const char *data;
    size_t length;
};

#define SPAN(literal) ((struct span){(literal), sizeof(literal) - 1})

ALWAYS_INLINE struct span span_of(const char *text) {
    return (struct span){text, strlen(text)};
}

ALWAYS_INLINE struct span span_first(struct span text, size_t count) {
    return (struct span){text.data, count};
}

ALWAYS_INLINE struct span span_from(struct span text, size_t start) {
    return (struct span){text.data + start, text.length - start};
}

static inline bool span_starts_with(struct span text, struct span prefix) {
    return text.length >= prefix.length &&
           (prefix.length == 0 || memcmp(text.data, prefix.data, prefix.length) == 0);
}

static inline bool span_ends_with(struct span text, struct span suffix) {
    return text.length >= suffix.length &&
           span_starts_with(span_from(text, text.length - suffix.length), suffix);
}

static inline bool span_equals(struct span a, struct span b) {
    return a.length == b.length && span_starts_with(a, b);
}

// Orders by bytes, a prefix first.
static inline int span_compare(struct span a, struct span b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    if (order || a.length == b.length) {
        return order;
    }
    return a.length < b.length ? -1 : 1;
}

// The offset of the first `byte`, or the length when there is none.
static inline size_t span_find(struct span text, char byte) {
    const char *found = text.length ? memchr(text.data, byte, text.length) : NULL;
    return found ? (size_t)(found - text.data) : text.length;
}

// Cuts the text before the next `separator` off the front of `rest`, and the separator with it.
static inline struct span span_take(struct span *rest, char separator) {
    struct span taken = span_first(*rest, span_find(*rest, separator));
    if (taken.length < rest->length) {
        *rest = span_from(*rest, taken.length + 1);
    } else if (rest->length) {
        *rest = span_from(*rest, taken.length);
    }
    return taken;
}

// What follows the last `separator`, or all of a text that has none.
static inline struct span span_after_last(struct span text, char separator) {
    size_t start = text.length;
    while (start && text.data[start - 1] != separator) {
        start--;
    }
    return span_from(text, start);
}

// Drops spaces and control characters from both ends.
static inline struct span span_trim(struct span text) {
    while (text.length && (uint8_t)text.data[0] <= ' ') {
        text = span_from(text, 1);
    }
    while (text.length && (uint8_t)text.data[text.length - 1] <= ' ') {
        text.length--;
    }
    return text;
}

static inline bool ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

static inline bool ascii_is_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool ascii_is_alphanumeric(char c) {
    return ascii_is_letter(c) || ascii_is_digit(c);
}

static inline bool is_one_of(char c, const char *set) {
    for (; *set; set++) {
        if (*set == c) {
            return true;
        }
    }
    return false;
}

// The value of a hexadecimal digit, or -1.
static inline int ascii_hex_value(char c) {
    c = ascii_lower(c);
    return ascii_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

// `prefix` is in lower case; `text` may be in any.
static inline bool span_starts_with_any_case(struct span text, struct span prefix) {
    for (size_t i = 0; i < prefix.length; i++) {
        if (i == text.length || ascii_lower(text.data[i]) != prefix.data[i]) {
            return false;
        }
    }
    return true;
}

static inline bool span_equals_any_case(struct span text, struct span lower) {
    return text.length == lower.length && span_starts_with_any_case(text, lower);
}

// Cuts `prefix`, which is in lower case, off a text that starts with it in any case.
static inline bool span_skip(struct span *text, struct span prefix) {
    bool is_there = span_starts_with_any_case(*text, prefix);
    if (is_there) {
        *text = span_from(*text, prefix.length);
    }
    return is_there;
}

// `bits` is not 0.
static inline size_t highest_bit(uint64_t bits) {
    return (size_t)(63 - __builtin_clzll(bits));
}

ALWAYS_INLINE uint16_t load_u16(const void *bytes) {
    uint16_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

ALWAYS_INLINE uint32_t load_u32(const void *bytes) {
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

ALWAYS_INLINE uint64_t load_u64(const void *bytes) {
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

ALWAYS_INLINE void store_u32(void *bytes, uint32_t value) {
    memcpy(bytes, &value, sizeof value);
}

ALWAYS_INLINE void store_u64(void *bytes, uint64_t value) {
    memcpy(bytes, &value, sizeof value);
}
