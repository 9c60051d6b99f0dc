#include "core/url/escape.h"

#include "core/base/scan.h"
#include "core/base/utf8.h"

size_t unescape_fully(char *text, size_t length) {
    size_t kept = span_find((struct span){text, length}, '%');
    for (size_t i = kept; i < length; i++) {
        text[kept++] = text[i];
        // A decoded byte may complete an earlier escape: "%25%32%35" ends as "%".
        while (kept >= 3 && text[kept - 3] == '%') {
            int high = ascii_hex_value(text[kept - 2]);
            int low = ascii_hex_value(text[kept - 1]);
            if (high < 0 || low < 0) {
                break;
            }
            kept -= 2;
            text[kept - 1] = (char)(high * 16 + low);
        }
    }
    return kept;
}

void append_unescaped(struct buffer *out, struct span text, char mark) {
    char *end = buffer_reserve(out, text.length);
    if (!end) {
        return;
    }
    for (size_t at = 0; at < text.length; at++) {
        bool may_be_escape = text.data[at] == mark && text.length - at > 2;
        int high = may_be_escape ? ascii_hex_value(text.data[at + 1]) : -1;
        int low = high >= 0 ? ascii_hex_value(text.data[at + 2]) : -1;
        if (low >= 0) {
            *end++ = (char)(high * 16 + low);
            at += 2;
        } else {
            *end++ = text.data[at];
        }
    }
    out->length = (size_t)(end - out->data);
}

void append_escaped(struct buffer *out, struct span text, const char *also) {
    char *end = buffer_reserve(out, text.length * 3);
    if (!end) {
        return;
    }
    for (size_t at = 0; at < text.length;) {
        uint32_t escapes = scan_escapes(text, at, also);
        size_t stop = text.length - at < CHUNK_BYTES ? text.length : at + CHUNK_BYTES;
        if (!escapes && stop - at == CHUNK_BYTES) {
            memcpy(end, text.data + at, CHUNK_BYTES);
            end += CHUNK_BYTES;
            at = stop;
        }
        for (; at < stop; at++, escapes >>= 1) {
            uint8_t c = (uint8_t)text.data[at];
            if (escapes & 1) {
                *end++ = '%';
                *end++ = "0123456789ABCDEF"[c >> 4];
                *end++ = "0123456789ABCDEF"[c & 15];
            } else {
                *end++ = (char)c;
            }
        }
    }
    out->length = (size_t)(end - out->data);
}

static bool is_wide_space(uint32_t c) {
    return c == 0xa0 || (c >= 0x2000 && c <= 0x200f) || (c >= 0x2028 && c <= 0x202f) ||
           c == 0x2060 || c == 0x3000 || c == 0xfeff;
}

struct span without_leading_spaces(struct span text) {
    for (size_t length = 0; text.length && is_wide_space(utf8_next(text, &length)); length = 0) {
        text = span_trim(span_from(text, length));
    }
    return text;
}

static bool is_tab_or_newline(char c) {
    return c == '\t' || c == '\n' || c == '\r';
}

struct span without_tabs_and_newlines(struct span text, struct buffer *storage) {
    size_t first = scan_has_control(text) ? 0 : text.length;
    while (first < text.length && !is_tab_or_newline(text.data[first])) {
        first++;
    }
    // Returning here also leaves `storage` alone when `text` is the copy in it.
    if (first == text.length) {
        return text;
    }
    storage->length = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_tab_or_newline(text.data[i])) {
            buffer_append_byte(storage, text.data[i]);
        }
    }
    return buffer_span(storage);
}
