#include "server/reply.h"

#include "native/text/json.h"

#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

static struct reply describe(struct MHD_Response *response, uint64_t size, const char *type,
                             const char *caching) {
    struct reply reply = {.response = response, .size = size};
    reply_add_header(&reply, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    reply_add_header(&reply, MHD_HTTP_HEADER_CACHE_CONTROL, caching);
    return reply;
}

struct reply reply_from_buffer(struct buffer *body, const char *type, const char *caching) {
    size_t size = body->length;
    struct MHD_Response *response =
        body->failed ? NULL
                     : MHD_create_response_from_buffer(size, body->data, MHD_RESPMEM_MUST_FREE);
    if (response) {
        body->data = NULL;
    }
    buffer_free(body);
    return describe(response, size, type, caching);
}

struct reply reply_from_file(int file, uint64_t size, const char *type, const char *caching) {
    struct MHD_Response *response = MHD_create_response_from_fd64(size, file);
    if (!response) {
        close(file);
    }
    return describe(response, size, type, caching);
}

static const char *status_name(unsigned status) {
    switch (status) {
    case MHD_HTTP_NOT_FOUND:
        return "NOT_FOUND";
    case MHD_HTTP_METHOD_NOT_ALLOWED:
        return "UNIMPLEMENTED";
    case MHD_HTTP_SERVICE_UNAVAILABLE:
        return "UNAVAILABLE";
    default:
        return "INVALID_ARGUMENT";
    }
}

struct reply reply_from_error(unsigned status, const char *message) {
    struct buffer body = {0};
    struct json json = json_begin(&body);
    json_open_object(&json, NULL);
    json_open_object(&json, "error");
    json_integer(&json, "code", status);
    json_string(&json, "message", message);
    json_string(&json, "status", status_name(status));
    json_close_object(&json);
    json_close_object(&json);
    json_end(&json);
    struct reply reply = reply_from_buffer(&body, TYPE_JSON, "no-store");
    // A page can tell that a file is gone only if it may read the 404.
    reply_allow_any_origin(&reply);
    return reply;
}

void reply_free(struct reply *reply) {
    if (reply->response) {
        MHD_destroy_response(reply->response);
    }
    *reply = (struct reply){0};
}

void reply_add_header(struct reply *reply, const char *name, const char *value) {
    if (reply->response && MHD_add_response_header(reply->response, name, value) != MHD_YES) {
        reply_free(reply);
    }
}

void reply_set_etag(struct reply *reply, const uint8_t digest[DIGEST_BYTES]) {
    char hex[2 * DIGEST_BYTES + 1];
    snprintf(reply->etag, sizeof reply->etag, "\"%s\"",
             sodium_bin2hex(hex, sizeof hex, digest, DIGEST_BYTES));
    reply_add_header(reply, MHD_HTTP_HEADER_ETAG, reply->etag);
}

void reply_allow_any_origin(struct reply *reply) {
    reply_add_header(reply, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN, "*");
}
