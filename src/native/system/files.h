// Whole files, read and replaced.
#pragma once

#include "core/base/buffer.h"
#include "native/system/problem.h"

#include <limits.h>
#include <sys/types.h>

struct path {
    char text[PATH_MAX];
};

// "folder/name". One that is too long names no file, so using it fails.
struct path path_join(const char *folder, const char *name);

bool file_exists(const char *path);

// Replaces the contents of `out`. Refuses a file of more than `limit` bytes.
bool file_read(const char *path, size_t limit, struct buffer *out, struct problem *problem);

// Writes beside `path` and renames, so that readers see the old file or the new one. With
// `durable` both the file and its name have reached the disk on return.
bool file_replace(const char *path, struct span contents, mode_t mode, bool durable,
                  struct problem *problem);

// Makes the folder, and its parents, unless it is there.
bool folder_make(const char *path, mode_t mode, struct problem *problem);
