// Keeps the last good copy of an http(s) address, and fetches it again only when it has changed.
#pragma once

#include "feed/fetch/http.h"
#include "native/system/files.h"

#include <sodium.h>

struct digest {
    char text[2 * crypto_generichash_BYTES_MIN + 1];
};

struct download {
    struct path kept;       // the last good copy, which may not exist
    struct path fresh;      // what has just arrived
    struct path validators; // what the server said identifies the kept copy
    struct digest address;
    struct http_reply reply; // without a body, the kept copy is still current
};

// `address` and `header` have their variables filled in. Neither reaches a message or a file.
bool download_fetch(struct download *download, struct reading *reading,
                    const struct feed_context *context, const char *address, const char *header);

// Makes the fresh copy the kept one, or drops it.
void download_settle(struct download *download, bool is_good);
