#include "list/public_file.h"

#include <nettle/sha2.h>
#include <sodium.h>
#include <stdio.h>

static const struct {
    const char *folder, *extension;
} kinds[PUBLIC_KIND_COUNT] = {
    [FILE_FILTER] = {"filters", "sieve"}, [FILE_DELTA] = {"deltas", "delta"},
    [FILE_INDEX] = {"indexes", "index"},  [FILE_BUCKET] = {"buckets", "bucket"},
    [FILE_HOSTS] = {"hosts", "txt"},      [FILE_NEWEST] = {"newest", "gz"},
};

struct file_ref file_ref_of(struct span contents) {
    struct file_ref ref = {.size = contents.length};
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, contents.length, (const uint8_t *)contents.data);
    sha256_digest(&state, sizeof ref.sha256, ref.sha256);
    return ref;
}

bool file_ref_equals(const struct file_ref *a, const struct file_ref *b) {
    return a->size == b->size && memcmp(a->sha256, b->sha256, SHA256_BYTES) == 0;
}

void digest_of(struct span entry, uint8_t digest[DIGEST_BYTES]) {
    struct file_ref ref = file_ref_of(entry);
    memcpy(digest, ref.sha256, DIGEST_BYTES);
}

const char *public_kind_folder(enum public_kind kind) {
    return kinds[kind].folder;
}

struct file_name public_file_name(enum public_kind kind, const uint8_t digest[DIGEST_BYTES]) {
    char hex[DIGEST_BYTES * 2 + 1];
    struct file_name name;
    snprintf(name.text, sizeof name.text, "%s/%s.%s", kinds[kind].folder,
             sodium_bin2hex(hex, sizeof hex, digest, DIGEST_BYTES), kinds[kind].extension);
    return name;
}

static bool read_checked(const char *folder, enum public_kind kind, const uint8_t *hash,
                         size_t hash_length, size_t limit, struct buffer *out,
                         struct problem *problem) {
    struct path path = path_join(folder, public_file_name(kind, hash).text);
    if (!file_read(path.text, limit, out, problem)) {
        return false;
    }
    struct file_ref found = file_ref_of(buffer_span(out));
    return memcmp(found.sha256, hash, hash_length) == 0 ||
           fail(problem, "%s is damaged: it is not the file that was signed for", path.text);
}

bool public_file_read(const char *folder, enum public_kind kind, const struct file_ref *ref,
                      struct buffer *out, struct problem *problem) {
    return read_checked(folder, kind, ref->sha256, SHA256_BYTES, ref->size, out, problem);
}

bool public_bucket_read(const char *folder, const uint8_t digest[DIGEST_BYTES], struct buffer *out,
                        struct problem *problem) {
    return read_checked(folder, FILE_BUCKET, digest, DIGEST_BYTES, BUCKET_MAX_BYTES, out, problem);
}
