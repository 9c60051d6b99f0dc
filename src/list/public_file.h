// The files of LIST/public that are named by their content.
#pragma once

#include "core/wire/bucket.h"
#include "native/system/files.h"

enum {
    SHA256_BYTES = 32
};

#define MANIFEST_FILE "manifest.json"
#define PUBLIC_KEY_FILE "key.pub"

enum public_kind {
    FILE_FILTER,
    FILE_DELTA,
    FILE_INDEX,
    FILE_BUCKET,
    FILE_HOSTS,
    FILE_NEWEST,
    PUBLIC_KIND_COUNT,
};

struct file_ref {
    uint8_t sha256[SHA256_BYTES];
    uint64_t size;
};

struct file_ref file_ref_of(struct span contents);
bool file_ref_equals(const struct file_ref *a, const struct file_ref *b);

// The hash under which an entry stands in its bucket.
void digest_of(struct span entry, uint8_t digest[DIGEST_BYTES]);

const char *public_kind_folder(enum public_kind kind);

struct file_name {
    char text[64];
};

// "buckets/0123….bucket"
struct file_name public_file_name(enum public_kind kind, const uint8_t digest[DIGEST_BYTES]);

// These refuse a file that is not the one named.
bool public_file_read(const char *folder, enum public_kind kind, const struct file_ref *ref,
                      struct buffer *out, struct problem *problem);
bool public_bucket_read(const char *folder, const uint8_t digest[DIGEST_BYTES], struct buffer *out,
                        struct problem *problem);
