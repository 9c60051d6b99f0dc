// Untrusted bytes on their way to a terminal or into JSON.
#pragma once

#include "core/base/buffer.h"

// Appends `text` with control characters, bidirectional overrides and invalid UTF-8 written as
// %XX, so that it can neither drive a terminal nor start a line or a column.
void text_append_printable(struct buffer *out, struct span text);

bool text_is_utf8(struct span text);

// Escapes in a piece of JSON what is as unsafe to print. Invalid UTF-8 becomes U+FFFD.
void text_append_json_safe(struct buffer *out, struct span json);

__attribute__((format(printf, 2, 3))) void text_append_format(struct buffer *out,
                                                              const char *format, ...);

struct time_text {
    char text[40];
};

// "2027-01-02T03:04:05.678Z"
struct time_text text_of_time(int64_t milliseconds);
// "2027-01-02"
struct time_text text_of_date(int64_t seconds);
