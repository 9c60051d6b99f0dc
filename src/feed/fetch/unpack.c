#include "feed/fetch/unpack.h"

#include "feed/fetch/gunzip.h"
#include "feed/fetch/location.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024,
    MAX_NESTING = 4,
    MAX_MEMBERS = 100000,
    // Real feeds shrink at most about thirtyfold.
    SUSPECT_RATIO = 100,
    SUSPECT_BYTES = 16 * 1024 * 1024,
    MEMBER_HEADER_BYTES = 4096,
    MAGIC_BYTES = 10,
};

struct unpacking {
    struct reading *reading;
    unpacked_function visit;
    int descriptor;
    bool is_file;   // as opposed to a pipe, which can be read only once
    bool size_fits; // is known to, or is being measured
    off_t start;
    uint64_t packed_bytes, unpacked_bytes, member_count;
    uint64_t inner_bytes; // that one layer gave to another
    char block[READ_BYTES];
};

// Layers nest: each reads a member of its parent, and the outermost reads the descriptor. A layer
// undoes one wrapping only, since what libarchive stacks by itself cannot be counted or stopped.
struct unpacked {
    struct unpacking *unpacking;
    struct unpacked *parent;
    int depth;
    int filter; // ARCHIVE_FILTER_*
    struct archive *archive;
    struct gunzip *gunzip; // in place of `archive`
    char first_bytes[MAGIC_BYTES];
    struct span unread[2]; // of the first bytes, and of the block that they ended in
};

static bool unpack_layer(struct unpacking *unpacking, struct unpacked *parent);

static bool fail_too_large(struct reading *reading) {
    return reading_fail(reading, FEED_REFUSED, 0, "larger than the limit of 4 GiB, unpacked");
}

static bool fail_damaged(const struct unpacked *layer, const char *cause) {
    return reading_fail(layer->unpacking->reading, FEED_BROKEN, 0,
                        "the archive is truncated or damaged (%s)",
                        cause ? cause : "it ends early");
}

static bool discard(struct reading *reading, struct unpacked *file) {
    (void)reading;
    struct span bytes;
    bool ok;
    while ((ok = unpacked_next(file, &bytes)) && bytes.length) {
    }
    return ok;
}

// Unpacking alone is far quicker than parsing, so a likely bomb is measured before it is read on.
static bool check_size(struct unpacking *unpacking) {
    if (unpacking->unpacked_bytes > FEED_MAX_BYTES) {
        return fail_too_large(unpacking->reading);
    }
    if (unpacking->inner_bytes > SUSPECT_BYTES + unpacking->member_count * MEMBER_HEADER_BYTES +
                                     unpacking->unpacked_bytes * (MAX_NESTING + 1)) {
        return reading_fail(unpacking->reading, FEED_REFUSED, 0,
                            "the archive unpacks to far more wrapping than content");
    }
    if (unpacking->size_fits || !unpacking->is_file || unpacking->unpacked_bytes < SUSPECT_BYTES ||
        unpacking->unpacked_bytes / SUSPECT_RATIO < unpacking->packed_bytes) {
        return true;
    }
    unpacking->size_fits = true;
    struct unpacking trial = *unpacking;
    trial.visit = discard;
    trial.packed_bytes = trial.unpacked_bytes = trial.inner_bytes = trial.member_count = 0;
    return unpack_layer(&trial, NULL);
}

static la_ssize_t read_descriptor(struct unpacking *unpacking) {
    off_t offset = unpacking->start + (off_t)unpacking->packed_bytes;
    ssize_t count = unpacking->is_file
                        ? pread(unpacking->descriptor, unpacking->block, READ_BYTES, offset)
                        : read(unpacking->descriptor, unpacking->block, READ_BYTES);
    if (count < 0) {
        reading_fail(unpacking->reading, FEED_BROKEN, 0, "cannot read it: %s", strerror(errno));
        return -1;
    }
    unpacking->packed_bytes += (uint64_t)count;
    return count;
}

// The next of the layer's packed bytes; none at their end.
static bool read_packed(struct unpacked *layer, struct span *bytes) {
    for (size_t i = 0; i < COUNT_OF(layer->unread); i++) {
        if (layer->unread[i].length) {
            *bytes = layer->unread[i];
            layer->unread[i].length = 0;
            return true;
        }
    }
    if (layer->parent) {
        return unpacked_next(layer->parent, bytes);
    }
    la_ssize_t count = read_descriptor(layer->unpacking);
    *bytes = (struct span){layer->unpacking->block, count < 0 ? 0 : (size_t)count};
    return count >= 0;
}

static la_ssize_t read_layer(struct archive *archive, void *context, const void **data) {
    (void)archive;
    struct span bytes;
    bool ok = read_packed(context, &bytes);
    *data = bytes.data;
    return ok ? (la_ssize_t)bytes.length : -1;
}

// Whether the layer unpacks nothing, and so holds the text itself.
static bool is_plain(const struct unpacked *layer) {
    return layer->filter == ARCHIVE_FILTER_NONE &&
           archive_format(layer->archive) == ARCHIVE_FORMAT_RAW;
}

static bool next_of_archive(struct unpacked *file, struct span *bytes) {
    const void *data = NULL;
    size_t length = 0;
    la_int64_t offset;
    int result;
    do {
        result = archive_read_data_block(file->archive, &data, &length, &offset);
    } while (result == ARCHIVE_OK && length == 0);
    *bytes = result == ARCHIVE_OK ? (struct span){data, length} : SPAN("");
    return result == ARCHIVE_OK || result == ARCHIVE_EOF ||
           fail_damaged(file, archive_error_string(file->archive));
}

static bool next_of_gzip(struct unpacked *file, struct span *bytes) {
    for (*bytes = SPAN(""); !bytes->length;) {
        struct span packed;
        if (!read_packed(file, &packed)) {
            return false;
        }
        if (!packed.length) {
            return gunzip_is_whole(file->gunzip) || fail_damaged(file, NULL);
        }
        const char *wrong = gunzip_step(file->gunzip, &packed, bytes);
        if (wrong) {
            return fail_damaged(file, wrong);
        }
        file->unread[0] = packed;
    }
    return true;
}

bool unpacked_next(struct unpacked *file, struct span *bytes) {
    struct unpacking *unpacking = file->unpacking;
    if (!(file->gunzip ? next_of_gzip : next_of_archive)(file, bytes)) {
        return false;
    }
    *(is_plain(file) ? &unpacking->unpacked_bytes : &unpacking->inner_bytes) += bytes->length;
    return unpacking->reading->status == FEED_OK && check_size(unpacking);
}

static int filter_of(struct span start) {
    static const struct {
        const char *magic; // '?' is any byte
        int filter;
    } magics[] = {
        {"\x1f\x8b", ARCHIVE_FILTER_GZIP},
        {"BZh?1AY&SY", ARCHIVE_FILTER_BZIP2},
        {"BZh?\x17rE8P\x90", ARCHIVE_FILTER_BZIP2}, // an empty stream
        {"\3757zXZ", ARCHIVE_FILTER_XZ},
        {"\x28\xb5\x2f\xfd", ARCHIVE_FILTER_ZSTD},
        {"?*M\x18", ARCHIVE_FILTER_ZSTD}, // a frame to skip
    };
    for (size_t i = 0; i < COUNT_OF(magics); i++) {
        const char *magic = magics[i].magic;
        size_t at = 0;
        while (magic[at] && at < start.length &&
               (magic[at] == '?' || magic[at] == start.data[at])) {
            at++;
        }
        if (!magic[at]) {
            return magics[i].filter;
        }
    }
    return ARCHIVE_FILTER_NONE;
}

static bool recognise_filter(struct unpacked *layer) {
    struct span start = {layer->first_bytes, 0};
    struct span block;
    size_t taken;
    do {
        if (!read_packed(layer, &block)) {
            return false;
        }
        taken =
            block.length < MAGIC_BYTES - start.length ? block.length : MAGIC_BYTES - start.length;
        memcpy(layer->first_bytes + start.length, block.data, taken);
        start.length += taken;
    } while (taken && start.length < MAGIC_BYTES);
    layer->unread[0] = start;
    layer->unread[1] = span_from(block, taken);
    layer->filter = filter_of(start);
    return true;
}

// What archivers and publishers pack beside the data. The links in a README are not threats.
static bool is_packaging(const char *path) {
    static const char *const prefixes[] = {".",       "readme",  "license",   "licence",
                                           "copying", "notice.", "changelog", "thumbs.db"};
    struct span name = location_base_name(path);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (span_starts_with_any_case(name, span_of(prefixes[i]))) {
            return true;
        }
    }
    return strstr(path, "/.git/") != NULL;
}

static bool is_office_part(const char *path) {
    return strcmp(path, "[Content_Types].xml") == 0 || strcmp(path, "mimetype") == 0 ||
           strncmp(path, "xl/", 3) == 0 || strncmp(path, "docProps/", 9) == 0;
}

static bool unpack_member(struct unpacked *layer, struct archive_entry *member) {
    struct unpacking *unpacking = layer->unpacking;
    struct reading *reading = unpacking->reading;
    if (is_plain(layer)) {
        return unpacking->visit(reading, layer);
    }
    if (layer->depth == MAX_NESTING || ++unpacking->member_count > MAX_MEMBERS) {
        return reading_fail(reading, FEED_REFUSED, 0,
                            "the archive has over %d files, or is nested over %d deep", MAX_MEMBERS,
                            MAX_NESTING);
    }
    if (layer->filter != ARCHIVE_FILTER_NONE) {
        return unpack_layer(unpacking, layer);
    }
    const char *path = archive_entry_pathname(member) ? archive_entry_pathname(member) : "?";
    if (is_office_part(path)) {
        return reading_fail(reading, FEED_REFUSED, 0, "this is an office document; save it as CSV");
    }
    if ((uint64_t)archive_entry_size(member) > FEED_MAX_BYTES) {
        return fail_too_large(reading);
    }
    // Members that are passed over count too, or one of them could be the bomb.
    unpacked_function visit = unpacking->visit;
    const char *outer_member = reading->member;
    if (archive_entry_filetype(member) != AE_IFREG || is_packaging(path)) {
        unpacking->visit = discard;
    }
    reading->member = path;
    bool ok = unpack_layer(unpacking, layer);
    unpacking->visit = visit;
    reading->member = outer_member;
    return ok;
}

static bool unpack_members(struct unpacked *layer) {
    if (layer->filter == ARCHIVE_FILTER_NONE) {
        archive_read_support_format_zip_streamable(layer->archive);
        archive_read_support_format_tar(layer->archive);
    } else {
        archive_read_append_filter(layer->archive, layer->filter);
    }
    archive_read_support_format_empty(layer->archive);
    archive_read_support_format_raw(layer->archive);
    // A stream that fails at its first byte opens as an empty one, but for the message.
    if (archive_read_open(layer->archive, layer, NULL, read_layer, NULL) != ARCHIVE_OK ||
        archive_error_string(layer->archive)) {
        return fail_damaged(layer, archive_error_string(layer->archive));
    }
    struct archive_entry *member;
    int result;
    // A warning here is about a name that this locale cannot spell.
    while ((result = archive_read_next_header(layer->archive, &member)) == ARCHIVE_OK ||
           result == ARCHIVE_WARN) {
        if (!unpack_member(layer, member)) {
            return false;
        }
    }
    return result == ARCHIVE_EOF ? layer->unpacking->reading->status == FEED_OK
                                 : fail_damaged(layer, archive_error_string(layer->archive));
}

static bool unpack_layer(struct unpacking *unpacking, struct unpacked *parent) {
    struct unpacked layer = {unpacking, parent, .depth = parent ? parent->depth + 1 : 0};
    bool ok = recognise_filter(&layer);
    if (ok && layer.filter == ARCHIVE_FILTER_GZIP) {
        layer.gunzip = gunzip_new();
        ok = layer.gunzip ? unpack_member(&layer, NULL) : reading_fail_memory(unpacking->reading);
    } else if (ok) {
        layer.archive = archive_read_new();
        ok = layer.archive ? unpack_members(&layer) : reading_fail_memory(unpacking->reading);
    }
    gunzip_free(layer.gunzip);
    archive_read_free(layer.archive);
    // A tar or zip file ends before the checksum of what it is wrapped in.
    return ok && (!parent || discard(unpacking->reading, parent));
}

bool unpack(struct reading *reading, int descriptor, unpacked_function visit) {
    struct unpacking unpacking = {reading, visit, .descriptor = descriptor};
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uint64_t)status.st_size > FEED_MAX_BYTES) {
            return fail_too_large(reading);
        }
        unpacking.is_file = true;
        unpacking.start = lseek(descriptor, 0, SEEK_CUR);
    }
    return unpack_layer(&unpacking, NULL);
}
