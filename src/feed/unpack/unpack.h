// Finds the files in a stream, however it is compressed or archived: gzip, bzip2, xz, zstd, zip,
// tar, or not at all. Plain text from a pipe is handed on as soon as a line of it has come.
#pragma once

#include "core/base/bytes.h"
#include "native/system/problem.h"

// The bytes of one unpacked file.
struct unpacked;

// Returning false ends the unpacking. What it leaves unread of an archive's member is passed over.
typedef bool (*unpacked_function)(void *context, struct unpacked *file);

struct unpack_request {
    int descriptor;
    unpacked_function visit;
    void *context;
    uint64_t limit;          // of the unpacked bytes, in whole GiB; or 0
    struct problem *problem; // emptied at first; the cause does not name the file
    bool is_over_limit;      // set when the cause is a limit, and not damage
};

// Calls `visit` for each file: the stream itself, or the members of a zip or tar archive.
bool unpack(struct unpack_request *request);

// The next bytes, valid until the next call. They are empty at the end.
bool unpacked_next(struct unpacked *file, struct span *bytes);

// The file's path in its archive, which may hold any bytes; or NULL.
const char *unpacked_member(const struct unpacked *file);
// Whether it was compressed or archived.
bool unpacked_was_packed(const struct unpacked *file);
