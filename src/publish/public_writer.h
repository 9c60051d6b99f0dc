// Puts one version's files into LIST/public, and clears out those of long-replaced versions.
#pragma once

#include "core/base/text_set.h"
#include "list/public_file.h"
#include "store/database.h"

struct public_writer {
    const char *folder;
    struct text_set current; // the names of this version's files
    size_t written;
    struct buffer existing;
};

bool public_writer_begin(struct public_writer *writer, const char *folder, struct problem *problem);

// Leaves a file that is already right alone, and so repairs one that is not.
bool public_writer_put(struct public_writer *writer, enum public_kind kind, struct span contents,
                       struct file_ref *ref, struct problem *problem);

// Makes all that was put durable, as it must be before a manifest names it.
bool public_writer_sync(struct public_writer *writer, struct problem *problem);

// Replaces manifest.json, which publishes the version.
bool public_writer_finish(struct public_writer *writer, struct span manifest,
                          struct problem *problem);

// Notes which files are no longer current, and deletes those that have not been for a day.
void public_writer_sweep(struct public_writer *writer, struct database *database, int64_t now);

void public_writer_free(struct public_writer *writer);
