#include "server/public_files.h"

#include "native/files.h"
#include "store/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CACHE_BYTES = 64 * 1024 * 1024,
    // Larger files go out by sendfile, so that slow downloads hold no memory.
    CACHED_FILE_BYTES = 128 * 1024,
};

#define TYPE_BYTES "application/octet-stream"
#define KEEP_FOR_EVER "public, max-age=31536000, immutable"

static const struct file_kind {
    const char *folder, *extension, *type;
} kinds[] = {
    {"buckets", ".bucket", TYPE_BYTES}, {"deltas", ".delta", TYPE_BYTES},
    {"indexes", ".index", TYPE_BYTES},  {"filters", ".sieve", TYPE_BYTES},
    {"hosts", ".txt", TYPE_TEXT},
};

bool hashed_name_parse(struct span path, struct hashed_name *name) {
    if (!span_starts_with(path, SPAN("/"))) {
        return false;
    }
    struct span file = span_from(path, 1);
    struct span folder = span_take(&file, '/');
    if (strspn(file.data, "0123456789abcdef") != ETAG_DIGITS) {
        return false;
    }
    for (const struct file_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (span_equals(folder, span_of(kind->folder))) {
            *name = (struct hashed_name){kind, file.data};
            return span_equals(span_from(file, ETAG_DIGITS), span_of(kind->extension));
        }
    }
    return false;
}

// Opens a regular file that is directly in a real folder. O_NONBLOCK is for a FIFO in its place.
static int open_regular(const char *folder, const char *name, uint64_t *size) {
    int parent = open(folder, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (parent < 0) {
        return -1;
    }
    int file = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    close(parent);
    if (file < 0) {
        return -1;
    }
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || fcntl(file, F_SETFL, 0) != 0) {
        close(file);
        errno = ENOENT;
        return -1;
    }
    *size = (uint64_t)status.st_size;
    return file;
}

static struct buffer read_and_close(int file, size_t size) {
    struct buffer contents = {0};
    char *start = buffer_reserve(&contents, size);
    contents.failed = !start || read(file, start, size) != (ssize_t)size;
    contents.length = contents.failed ? 0 : size;
    close(file);
    return contents;
}

// The name's slot, or the empty one where it belongs. Its first digits are as good as any hash.
static struct cached_file *find_slot(struct file_cache *cache, struct hashed_name name) {
    size_t index = 0;
    for (int i = 0; i < 4; i++) {
        index = index * 16 + (size_t)ascii_hex_value(name.file[i]);
    }
    for (;; index++) {
        struct cached_file *slot = &cache->slots[index % FILE_CACHE_SLOTS];
        if (!slot->kind || (slot->kind == name.kind &&
                            memcmp(slot->reply.etag + 1, name.file, ETAG_DIGITS) == 0)) {
            return slot;
        }
    }
}

static bool has_room(const struct file_cache *cache, uint64_t size) {
    return size <= CACHED_FILE_BYTES && cache->bytes + size <= CACHE_BYTES &&
           cache->count < FILE_CACHE_SLOTS / 2;
}

void file_cache_clear(struct file_cache *cache) {
    for (struct cached_file *slot = cache->slots; cache->count; slot++) {
        if (slot->kind) {
            reply_free(&slot->reply);
            slot->kind = NULL;
            cache->count--;
        }
    }
    cache->bytes = 0;
}

const struct reply *public_hashed_file(struct file_cache *cache, const char *folder,
                                       struct hashed_name name, struct reply *spare) {
    struct cached_file *slot = find_slot(cache, name);
    if (slot->kind) {
        return &slot->reply;
    }
    uint64_t size;
    int file = open_regular(path_join(folder, name.kind->folder).text, name.file, &size);
    if (file < 0) {
        return NULL;
    }
    bool keep = has_room(cache, size);
    if (keep) {
        struct buffer contents = read_and_close(file, size);
        *spare = reply_from_buffer(&contents, name.kind->type, KEEP_FOR_EVER);
    } else {
        *spare = reply_from_file(file, size, name.kind->type, KEEP_FOR_EVER);
    }
    reply_set_etag(spare, name.file);
    reply_allow_any_origin(spare);
    if (!keep || !spare->response) {
        return spare;
    }
    *slot = (struct cached_file){name.kind, *spare};
    *spare = (struct reply){0};
    cache->count++;
    cache->bytes += size;
    return &slot->reply;
}

bool public_named_file(const char *folder, const char *name, const char *type, struct reply *reply,
                       struct problem *problem) {
    uint64_t size;
    // With the dot, public/ itself may be a link, as deployments that swap folders make it.
    int file = open_regular(path_join(folder, ".").text, name, &size);
    if (file < 0) {
        return fail_errno(problem, "read", path_join(folder, name).text);
    }
    if (size > MANIFEST_MAX_BYTES) {
        close(file);
        return fail(problem, "%s/%s is larger than %d bytes", folder, name, MANIFEST_MAX_BYTES);
    }
    struct buffer contents = read_and_close(file, size);
    uint8_t hash[SHA256_BYTES];
    char digits[2 * SHA256_BYTES + 1];
    crypto_hash_sha256(hash, (const uint8_t *)buffer_span(&contents).data, contents.length);
    *reply = reply_from_buffer(&contents, type, "no-cache");
    reply_set_etag(reply, sodium_bin2hex(digits, sizeof digits, hash, sizeof hash));
    reply_allow_any_origin(reply);
    reply_add_header(reply, MHD_HTTP_HEADER_ACCESS_CONTROL_EXPOSE_HEADERS, MHD_HTTP_HEADER_ETAG);
    return reply->response || fail(problem, "cannot read %s/%s", folder, name);
}
