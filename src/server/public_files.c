#include "server/public_files.h"

#include "page/page.h"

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

#define KEEP_FOR_EVER "public, max-age=31536000, immutable"

bool hashed_name_parse(const char *path, struct hashed_name *name) {
    if (path[0] != '/') {
        return false;
    }
    struct span file = span_of(path + 1);
    struct span folder = span_take(&file, '/');
    const size_t digits = 2 * (size_t)DIGEST_BYTES;
    if (file.length < digits ||
        sodium_hex2bin(name->digest, DIGEST_BYTES, file.data, digits, NULL, NULL, NULL) != 0) {
        return false;
    }
    for (name->kind = 0; name->kind < PUBLIC_KIND_COUNT; name->kind++) {
        if (span_equals(folder, span_of(public_kind_folder(name->kind)))) {
            return strcmp(path + 1, public_file_name(name->kind, name->digest).text) == 0;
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

// The name's slot, or the empty one where it belongs.
static struct cached_file *find_slot(struct file_cache *cache, const struct hashed_name *name) {
    for (size_t index = load_u32(name->digest);; index++) {
        struct cached_file *slot = &cache->slots[index % FILE_CACHE_SLOTS];
        if (!slot->reply.response || (slot->name.kind == name->kind &&
                                      memcmp(slot->name.digest, name->digest, DIGEST_BYTES) == 0)) {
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
        if (slot->reply.response) {
            reply_free(&slot->reply);
            cache->count--;
        }
    }
    cache->bytes = 0;
}

static int open_hashed(const char *folder, const struct hashed_name *name, uint64_t *size) {
    struct file_name relative = public_file_name(name->kind, name->digest);
    return open_regular(path_join(folder, public_kind_folder(name->kind)).text,
                        strchr(relative.text, '/') + 1, size);
}

const struct reply *public_hashed_file(struct file_cache *cache, const char *folder,
                                       const struct hashed_name *name, struct reply *spare) {
    struct cached_file *slot = find_slot(cache, name);
    if (slot->reply.response) {
        return &slot->reply;
    }
    uint64_t size;
    int file = open_hashed(folder, name, &size);
    if (file < 0) {
        return NULL;
    }
    const char *type = name->kind == FILE_HOSTS ? TYPE_TEXT : "application/octet-stream";
    bool keep = has_room(cache, size);
    if (keep) {
        // A file that is still being copied in must not be remembered, here or by a CDN.
        struct buffer contents = read_and_close(file, size);
        if (memcmp(file_ref_of(buffer_span(&contents)).sha256, name->digest, DIGEST_BYTES) != 0) {
            buffer_free(&contents);
            errno = EBADMSG;
            return NULL;
        }
        *spare = reply_from_buffer(&contents, type, KEEP_FOR_EVER);
    } else {
        *spare = reply_from_file(file, size, type, KEEP_FOR_EVER);
    }
    reply_set_etag(spare, name->digest);
    reply_allow_any_origin(spare);
    if (!keep || !spare->response) {
        return spare;
    }
    *slot = (struct cached_file){*name, *spare};
    *spare = (struct reply){0};
    cache->count++;
    cache->bytes += size;
    return &slot->reply;
}

bool public_page(const char *folder, struct reply *reply) {
    uint64_t size;
    // With the dot, public/ itself may be a link, as deployments that swap folders make it.
    int file = open_regular(path_join(folder, ".").text, PAGE_FILE, &size);
    if (file < 0) {
        return false;
    }
    *reply = reply_from_file(file, size, "text/html; charset=utf-8", "no-cache");
    return true;
}

struct reply public_named_file(struct span contents, const char *type) {
    struct buffer copy = {0};
    buffer_append_span(&copy, contents);
    struct reply reply = reply_from_buffer(&copy, type, "no-cache");
    reply_set_etag(&reply, file_ref_of(contents).sha256);
    reply_allow_any_origin(&reply);
    reply_add_header(&reply, MHD_HTTP_HEADER_ACCESS_CONTROL_EXPOSE_HEADERS, MHD_HTTP_HEADER_ETAG);
    return reply;
}
