// The files of public/ as replies. Only the names that a build writes are served, and no symbolic
// link is followed, so no request reaches anything else.
#pragma once

#include "list/public_file.h"
#include "server/reply.h"

// A file named by its content, as in "/buckets/DIGEST.bucket".
struct hashed_name {
    enum public_kind kind;
    uint8_t digest[DIGEST_BYTES];
};

bool hashed_name_parse(const char *path, struct hashed_name *name);

enum {
    FILE_CACHE_SLOTS = 16384
};

// Prepared replies for small hashed files. Start from {0}.
struct file_cache {
    struct cached_file {
        struct hashed_name name;
        struct reply reply; // without a response in an empty slot
    } slots[FILE_CACHE_SLOTS];
    size_t count, bytes;
};

void file_cache_clear(struct file_cache *cache);

// The reply belongs to the cache, unless it is `spare`, which the caller then frees.
// NULL, with errno set, when the file cannot be opened or is seen to be damaged.
const struct reply *public_hashed_file(struct file_cache *cache, const char *folder,
                                       const struct hashed_name *name, struct reply *spare);

// The list's page. False, with errno set, when it cannot be opened.
bool public_page(const char *folder, struct reply *reply);

// A file that keeps its name when it changes. Its ETag is a hash of the contents.
struct reply public_named_file(struct span contents, const char *type);
