// A body with its headers, which MHD can send any number of times.
#pragma once

#include "core/base/buffer.h"
#include "core/wire/bucket.h"

#include <microhttpd.h>

#define TYPE_JSON "application/json"
#define TYPE_TEXT "text/plain; charset=utf-8"

struct reply {
    struct MHD_Response *response; // NULL when memory ran out
    uint64_t size;
    char etag[2 * DIGEST_BYTES + 3]; // quoted, or empty
};

// Takes the buffer's bytes and leaves it empty.
struct reply reply_from_buffer(struct buffer *body, const char *type, const char *caching);

// Takes the open file.
struct reply reply_from_file(int file, uint64_t size, const char *type, const char *caching);

// {"error": {"code", "message", "status"}}, the shape that clients of Google's APIs expect.
struct reply reply_from_error(unsigned status, const char *message);

// Requests that are still sending it keep it alive.
void reply_free(struct reply *reply);

void reply_add_header(struct reply *reply, const char *name, const char *value);
void reply_set_etag(struct reply *reply, const uint8_t digest[DIGEST_BYTES]);
void reply_allow_any_origin(struct reply *reply);
