// Fetches an http(s) address into a file through libcurl, with limits, redirects and retries.
#pragma once

#include "feed/base/source.h"

enum {
    HTTP_VALUE_BYTES = 400
};

struct http_request {
    const char *address;
    const char *header;        // sent to the address's own origin only; may be NULL
    struct span conditions;    // more headers, one a line
    const char *path;          // receives the body
    uint64_t offset;           // where in that file it goes
    bool wants_taxii;          // a TAXII server may refuse a request that does not say so
    const char *progress_name; // or NULL to show no progress
};

// A header's value is empty when it is missing, or unsafe to send back.
struct http_reply {
    long status;    // 200, or 304 when the conditions say that nothing has changed
    uint64_t size;  // of the body
    bool is_framed; // the server marked the body's end, and did not merely hang up
    char etag[HTTP_VALUE_BYTES], last_modified[HTTP_VALUE_BYTES];
    char taxii_last_added[HTTP_VALUE_BYTES];
};

// The problem quotes neither the address nor the server.
enum feed_status http_get(const struct http_request *request, struct http_reply *reply,
                          struct problem *problem);
