#include "native/text/json.h"

#include "native/text/text.h"

#include <stdio.h>
#include <yajl/yajl_gen.h>

// yajl passes all but ASCII controls through, and never splits a character between two calls.
static void append_piece(void *out, const char *piece, size_t length) {
    // Most pieces are a lone quote, colon or comma.
    if (length == 1 && piece[0] >= ' ' && piece[0] <= '~') {
        buffer_append_byte(out, piece[0]);
    } else {
        text_append_json_safe(out, (struct span){piece, length});
    }
}

struct json json_begin(struct buffer *out) {
    yajl_gen generator = yajl_gen_alloc(NULL);
    out->failed |=
        !generator || !yajl_gen_config(generator, yajl_gen_print_callback, append_piece, out);
    return (struct json){out, generator};
}

void json_end(struct json *json) {
    buffer_append_byte(json->out, '\n');
    if (json->generator) {
        yajl_gen_free(json->generator);
    }
}

static void check(struct json *json, yajl_gen_status status) {
    json->out->failed |= status != yajl_gen_status_ok;
}

// Whether a value can follow.
static bool write_key(struct json *json, const char *key) {
    if (key && !json->out->failed) {
        check(json, yajl_gen_string(json->generator, (const uint8_t *)key, strlen(key)));
    }
    return !json->out->failed;
}

static void write_token(struct json *json, const char *key, yajl_gen_status (*write)(yajl_gen)) {
    if (write_key(json, key)) {
        check(json, write(json->generator));
    }
}

void json_open_object(struct json *json, const char *key) {
    write_token(json, key, yajl_gen_map_open);
}

void json_close_object(struct json *json) {
    write_token(json, NULL, yajl_gen_map_close);
}

void json_open_array(struct json *json, const char *key) {
    write_token(json, key, yajl_gen_array_open);
}

void json_close_array(struct json *json) {
    write_token(json, NULL, yajl_gen_array_close);
}

void json_null(struct json *json, const char *key) {
    write_token(json, key, yajl_gen_null);
}

void json_text(struct json *json, const char *key, struct span text) {
    if (write_key(json, key)) {
        const char *bytes = text.length ? text.data : "";
        check(json, yajl_gen_string(json->generator, (const uint8_t *)bytes, text.length));
    }
}

void json_integer(struct json *json, const char *key, int64_t number) {
    if (write_key(json, key)) {
        check(json, yajl_gen_integer(json->generator, number));
    }
}

// yajl_gen_double would write 0.0005 with twenty digits.
void json_number(struct json *json, const char *key, double number) {
    char digits[32];
    int length = snprintf(digits, sizeof digits, "%.15g", number);
    if (write_key(json, key)) {
        check(json, yajl_gen_number(json->generator, digits, (size_t)length));
    }
}

void json_bool(struct json *json, const char *key, bool value) {
    if (write_key(json, key)) {
        check(json, yajl_gen_bool(json->generator, value));
    }
}
