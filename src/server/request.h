// A request that has come whole, and the ways to reply to it.
#pragma once

#include "server/site.h"

enum {
    REQUEST_MAX_BYTES = 4 * 1024 * 1024
};

struct request {
    struct site *site;
    struct connection *connection;
    const char *method;
    enum route route;
    struct hashed_name file;
};

static inline bool request_method_is(const struct request *request, const char *method) {
    return strcmp(request->method, method) == 0;
}

// NULL when it was not sent.
const char *request_header(const struct request *request, const char *name);

// For a reply that is kept to be sent again. It becomes a 304 when the client has it.
enum MHD_Result request_send_file(struct request *request, const struct reply *file);
// Frees the reply.
enum MHD_Result request_send_once(struct request *request, unsigned status, struct reply reply);
enum MHD_Result request_send_error(struct request *request, unsigned status, const char *message);
// For a body that is too large (413), or for which there is no room now (503).
enum MHD_Result request_refuse(struct request *request, unsigned status);
