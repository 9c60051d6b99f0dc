// Follows a list from version to version. When a new one does not open, the last good one stays.
#pragma once

#include "list/reader.h"
#include "server/public_files.h"

struct live_list {
    const char *path;
    warning_function warn;
    struct reader *reader; // NULL until a version has opened

    // Of the reader's version:
    uint64_t refresh_count;
    struct reply manifest, key;
    struct file_cache files;

    bool failing;
    int64_t retry_at;
};

// `live` starts zeroed, and is closed whether or not it opened. One that did not can still be
// refreshed.
bool live_list_open(struct live_list *live, const char *path, warning_function warn,
                    struct problem *problem);
void live_list_close(struct live_list *live);

// Moves to the version on disk. Costs one system call when that is the current one.
void live_list_refresh(struct live_list *live);
