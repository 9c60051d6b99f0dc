// Follows a list from version to version. When a new one does not open, the last good one stays.
#pragma once

#include "list/reader.h"
#include "native/system/files.h"
#include "server/public_files.h"

#include <sys/stat.h>

struct live_list {
    struct path folder; // public/
    struct path manifest_path;
    struct version {
        struct reader *reader;
        struct reply manifest, key;
    } version;
    struct file_cache files;

    // The manifest that was last tried. Holding it open keeps a later one from reusing its inode,
    // so a change shows however coarse the file system's times are.
    int tried_file;
    struct stat tried;
    bool failing;
    int64_t retry_at;
    warning_function warn;
};

// `live` starts zeroed, and is closed whether or not it opened. One that did not can still be
// refreshed, and has no reader until a version opens.
bool live_list_open(struct live_list *live, const char *list, warning_function warn,
                    struct problem *problem);
void live_list_close(struct live_list *live);

// Moves to the version on disk. Costs one system call when that is the current one.
void live_list_refresh(struct live_list *live);
