#include "native/text/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unicode/utf8.h>

static bool is_unprintable(UChar32 c) {
    return c < ' ' || (c >= 0x7f && c <= 0x9f) || c == 0x61c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

// Cuts one character off the front. It is negative where the bytes are not UTF-8.
static struct span take_character(struct span *text, UChar32 *character) {
    int32_t length = 0;
    int32_t available = text->length < U8_MAX_LENGTH ? (int32_t)text->length : U8_MAX_LENGTH;
    const uint8_t *bytes = (const uint8_t *)text->data;
    U8_NEXT(bytes, length, available, *character);
    struct span taken = span_first(*text, (size_t)length);
    *text = span_from(*text, taken.length);
    return taken;
}

bool text_is_utf8(struct span text) {
    UChar32 character = 0;
    while (text.length && character >= 0) {
        take_character(&text, &character);
    }
    return character >= 0;
}

// Moves the leading bytes that need no care to `out`. Whether any are left.
static bool copy_plain(struct buffer *out, struct span *text) {
    size_t count = 0;
    for (; count < text->length; count++) {
        uint8_t c = (uint8_t)text->data[count];
        if (c < ' ' || c > '~' || c == '"' || c == '\\') {
            break;
        }
    }
    buffer_append(out, text->data, count);
    *text = span_from(*text, count);
    return text->length > 0;
}

void text_append_printable(struct buffer *out, struct span text) {
    while (copy_plain(out, &text)) {
        UChar32 character;
        struct span bytes = take_character(&text, &character);
        if (!is_unprintable(character)) {
            buffer_append_span(out, bytes);
            continue;
        }
        for (size_t i = 0; i < bytes.length; i++) {
            text_append_format(out, "%%%02X", (uint8_t)bytes.data[i]);
        }
    }
}

void text_append_json_safe(struct buffer *out, struct span json) {
    while (copy_plain(out, &json)) {
        UChar32 character;
        struct span bytes = take_character(&json, &character);
        if (is_unprintable(character)) {
            text_append_format(out, "\\u%04x", character < 0 ? 0xfffd : (unsigned)character);
        } else {
            buffer_append_span(out, bytes);
        }
    }
}

void text_append_format(struct buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = length < 0 ? NULL : buffer_reserve(out, (size_t)length + 1);
    if (end) {
        va_start(arguments, format);
        out->length += (size_t)vsnprintf(end, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

struct time_text text_of_date(int64_t seconds) {
    struct time_text date = {""};
    time_t time = (time_t)seconds;
    struct tm parts;
    if (gmtime_r(&time, &parts)) {
        strftime(date.text, sizeof date.text, "%Y-%m-%d", &parts);
    }
    return date;
}

struct time_text text_of_time(int64_t milliseconds) {
    struct time_text time = text_of_date(milliseconds / 1000);
    size_t length = strlen(time.text);
    unsigned of_day = (unsigned)(milliseconds % 86400000);
    snprintf(time.text + length, sizeof time.text - length, "T%02u:%02u:%02u.%03uZ",
             of_day / 3600000, of_day / 60000 % 60, of_day / 1000 % 60, of_day % 1000);
    return time;
}
