// Publishes a file that clients keep current, with the deltas that lead to it.
#pragma once

#include "list/manifest.h"
#include "publish/public_writer.h"

struct tracked_update {
    enum public_kind kind; // FILE_FILTER or FILE_HOSTS
    struct span contents;
    int64_t version;
    const struct tracked_file *previous; // all zero when no delta is to lead here
    struct span previous_contents;       // read from public/ when left out
};

// Deltas that cannot be carried forward are left out, and their clients take the whole file.
bool publish_with_deltas(struct public_writer *writer, struct tracked_update update,
                         struct tracked_file *next, struct problem *problem);
