// Keeps the last good copy of an http(s) address, and fetches it again only when it has changed.
#pragma once

#include "feed/fetch/http.h"
#include "native/system/files.h"

enum {
    DOWNLOAD_DIGEST_BYTES = 33
};

// Start from {0}.
struct download {
    struct path kept;       // the last good copy, which may not exist
    struct path fresh;      // what has just arrived
    struct path validators; // what is known of the kept copy
    char address_digest[DOWNLOAD_DIGEST_BYTES];
    struct buffer conditions; // headers that ask whether the kept copy is current, one a line
    int64_t confirmed_at;     // when the server last said that it was, or 0
    struct http_reply reply;

    bool is_fresh;   // else the kept copy is the one to read
    bool is_cut;     // the fresh copy, if it is plain text, seems to end in the middle of a line
    bool has_shrunk; // it has lost over a quarter of the kept copy's size
};

struct download_request {
    const struct feed_source *source;
    const struct feed_context *context;
    const char *address, *header; // with their variables filled in; neither reaches a file
    int64_t lifetime;             // for how many seconds the server is not asked again
};

enum feed_status download_fetch(struct download *download, const struct download_request *request,
                                struct problem *problem);

// Makes the fresh copy the kept one, or drops it. Call it whatever the fetch's status.
void download_settle(struct download *download, bool is_good);
