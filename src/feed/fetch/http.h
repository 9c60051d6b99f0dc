// Fetches an http(s) address into a file through libcurl, with limits, redirects and retries.
#pragma once

#include "feed/reading.h"

struct http_request {
    const char *address;
    const char *header;     // sent to the address's own origin only; may be NULL
    struct span conditions; // more headers, each ending in a NUL
    const char *path;       // receives the body
    bool shows_progress;
};

struct http_reply {
    bool has_body;         // else the conditions say that nothing has changed
    char conditions[1024]; // headers that ask whether this body has changed, one a line
};

bool http_get(struct reading *reading, const struct http_request *request,
              struct http_reply *reply);
