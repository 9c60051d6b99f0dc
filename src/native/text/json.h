// Writes JSON through yajl. What it writes is safe to print: control characters and bidirectional
// overrides are escaped, and invalid UTF-8 becomes U+FFFD.
//
// `key` is a member's name, or NULL in an array and at the top.
#pragma once

#include "core/base/buffer.h"

struct json {
    struct buffer *out;
    struct yajl_gen_t *generator;
};

// A failure shows in `out->failed`.
struct json json_begin(struct buffer *out);
// Ends the line, and frees the writer.
void json_end(struct json *json);

void json_open_object(struct json *json, const char *key);
void json_close_object(struct json *json);
void json_open_array(struct json *json, const char *key);
void json_close_array(struct json *json);

void json_text(struct json *json, const char *key, struct span text);
void json_integer(struct json *json, const char *key, int64_t number);
void json_number(struct json *json, const char *key, double number);
void json_bool(struct json *json, const char *key, bool value);
void json_null(struct json *json, const char *key);

static inline void json_string(struct json *json, const char *key, const char *text) {
    json_text(json, key, span_of(text));
}
