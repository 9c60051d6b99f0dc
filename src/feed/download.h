// Fetches an http(s) address through libcurl, and keeps its last good copy.
#pragma once

#include "feed/reading.h"
#include "native/files.h"

struct download {
    struct path kept;       // the last good copy, which may not exist
    struct path fresh;      // what has just arrived
    struct path validators; // what the server said identifies the kept copy
    bool has_fresh;         // else the kept copy is still current
    char new_validators[1024];
};

// `address` and `header` have their variables filled in. Neither reaches a message or a file.
bool download_fetch(struct download *download, struct reading *reading,
                    const struct feed_context *context, const char *address, const char *header);

// Makes the fresh copy the kept one, or drops it.
void download_settle(struct download *download, bool is_good);
