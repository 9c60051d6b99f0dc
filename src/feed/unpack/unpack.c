#include "feed/unpack/unpack.h"

#include "feed/unpack/gunzip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 512 * 1024,
    MAX_NESTING = 4,
    MAX_MEMBERS = 100000,
    // Real feeds shrink at most about thirtyfold.
    SUSPECT_RATIO = 100,
    SUSPECT_BYTES = 16 * 1024 * 1024,
    MEMBER_HEADER_BYTES = 4096,
    TAR_MAGIC_OFFSET = 257,
    MAGIC_BYTES = TAR_MAGIC_OFFSET + sizeof "ustar" - 1,
};

struct unpacking {
    struct unpack_request *request;
    unpacked_function visit;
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
    const char *member;
    int filter; // ARCHIVE_FILTER_*
    bool has_members;
    struct archive *archive;
    struct gunzip *gunzip; // in place of `archive`; plain text has neither
    char first_bytes[MAGIC_BYTES];
    struct span unread[2]; // of the first bytes, and of the block that they ended in
};

static bool unpack_layer(struct unpacking *unpacking, struct unpacked *parent);

// The first cause stands, since each layer above it fails in turn.
static bool has_failed(const struct unpacking *unpacking) {
    return unpacking->request->problem->text[0] != '\0';
}

static bool fail_over_limit(struct unpacking *unpacking, const char *cause) {
    unpacking->request->is_over_limit = true;
    return fail(unpacking->request->problem, "%s", cause);
}

static bool check_limit(struct unpacking *unpacking, uint64_t size) {
    struct unpack_request *request = unpacking->request;
    if (!request->limit || size <= request->limit) {
        return true;
    }
    request->is_over_limit = true;
    return fail(request->problem, "larger than the limit of %" PRIu64 " GiB, unpacked",
                request->limit >> 30);
}

static bool fail_damaged(const struct unpacked *layer, const char *cause) {
    if (!has_failed(layer->unpacking)) {
        fail(layer->unpacking->request->problem, "the archive is truncated or damaged (%s)",
             cause ? cause : "it ends early");
    }
    return false;
}

static bool discard(void *context, struct unpacked *file) {
    (void)context;
    struct span bytes;
    bool ok;
    while ((ok = unpacked_next(file, &bytes)) && bytes.length) {
    }
    return ok;
}

// Unpacking alone is far quicker than parsing, so a likely bomb is measured before it is read on.
static bool check_size(struct unpacking *unpacking) {
    if (!check_limit(unpacking, unpacking->unpacked_bytes)) {
        return false;
    }
    if (unpacking->inner_bytes > SUSPECT_BYTES + unpacking->member_count * MEMBER_HEADER_BYTES +
                                     unpacking->unpacked_bytes * (MAX_NESTING + 1)) {
        return fail_over_limit(unpacking, "the archive unpacks to far more wrapping than content");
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

static bool read_descriptor(struct unpacking *unpacking, struct span *bytes) {
    int descriptor = unpacking->request->descriptor;
    off_t offset = unpacking->start + (off_t)unpacking->packed_bytes;
    ssize_t count = unpacking->is_file ? pread(descriptor, unpacking->block, READ_BYTES, offset)
                                       : read(descriptor, unpacking->block, READ_BYTES);
    *bytes = (struct span){unpacking->block, count < 0 ? 0 : (size_t)count};
    unpacking->packed_bytes += bytes->length;
    return count >= 0 || fail(unpacking->request->problem, "cannot read it: %s", strerror(errno));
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
    return layer->parent ? unpacked_next(layer->parent, bytes)
                         : read_descriptor(layer->unpacking, bytes);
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
    return layer->filter == ARCHIVE_FILTER_NONE && !layer->has_members;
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
    bool ok;
    if (is_plain(file)) {
        ok = read_packed(file, bytes);
        unpacking->unpacked_bytes += bytes->length;
    } else {
        ok = file->gunzip ? next_of_gzip(file, bytes) : next_of_archive(file, bytes);
        unpacking->inner_bytes += bytes->length;
    }
    return ok && !has_failed(unpacking) && check_size(unpacking);
}

const char *unpacked_member(const struct unpacked *file) {
    return file->member;
}

bool unpacked_was_packed(const struct unpacked *file) {
    return file->parent != NULL;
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

static bool is_zip_or_tar(struct span start) {
    return span_starts_with(start, SPAN("PK\3\4")) || span_starts_with(start, SPAN("PK\5\6")) ||
           span_starts_with(start, SPAN("PK\7\10")) ||
           (start.length == MAGIC_BYTES && span_ends_with(start, SPAN("ustar")) &&
            span_find(start, '\0') < start.length);
}

// No magic number holds a line break, so a pipe is not kept waiting after its first line.
static bool recognise_wrapping(struct unpacked *layer) {
    struct span start = {layer->first_bytes, 0};
    struct span block;
    size_t taken;
    do {
        if (!read_packed(layer, &block)) {
            return false;
        }
        size_t room = MAGIC_BYTES - start.length;
        taken = block.length < room ? block.length : room;
        memcpy(layer->first_bytes + start.length, block.data, taken);
        start.length += taken;
    } while (taken && start.length < MAGIC_BYTES && span_find(start, '\n') == start.length);
    layer->unread[0] = start;
    layer->unread[1] = span_from(block, taken);
    layer->filter = filter_of(start);
    layer->has_members = layer->filter == ARCHIVE_FILTER_NONE && is_zip_or_tar(start);
    return true;
}

// Unpacks what the layer is about to give: a member, or the one content of a compressed stream.
static bool unpack_content(struct unpacked *layer, struct archive_entry *member) {
    struct unpacking *unpacking = layer->unpacking;
    if (layer->depth == MAX_NESTING || ++unpacking->member_count > MAX_MEMBERS) {
        return fail_over_limit(unpacking,
                               "the archive has over 100000 files, or is nested over 4 deep");
    }
    if (layer->has_members) {
        if (archive_entry_filetype(member) == AE_IFDIR) {
            return discard(NULL, layer);
        }
        if (!check_limit(unpacking, (uint64_t)archive_entry_size(member))) {
            return false;
        }
        layer->member = archive_entry_pathname(member) ? archive_entry_pathname(member) : "?";
    }
    return unpack_layer(unpacking, layer);
}

static bool unpack_members(struct unpacked *layer) {
    if (layer->has_members) {
        archive_read_support_format_zip_streamable(layer->archive);
        archive_read_support_format_tar(layer->archive);
    } else {
        archive_read_append_filter(layer->archive, layer->filter);
        archive_read_support_format_empty(layer->archive);
        archive_read_support_format_raw(layer->archive);
    }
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
        if (!unpack_content(layer, member)) {
            return false;
        }
    }
    return result == ARCHIVE_EOF ? !has_failed(layer->unpacking)
                                 : fail_damaged(layer, archive_error_string(layer->archive));
}

static bool unpack_layer(struct unpacking *unpacking, struct unpacked *parent) {
    struct unpack_request *request = unpacking->request;
    struct unpacked layer = {unpacking, parent, .depth = parent ? parent->depth + 1 : 0,
                             .member = parent ? parent->member : NULL};
    bool ok = recognise_wrapping(&layer);
    if (ok && is_plain(&layer)) {
        // What is passed over counts too, or it could be the bomb.
        ok = unpacking->visit(request->context, &layer) && (!parent || discard(NULL, &layer));
    } else if (ok && layer.filter == ARCHIVE_FILTER_GZIP) {
        layer.gunzip = gunzip_new();
        ok = layer.gunzip ? unpack_content(&layer, NULL) : fail_memory(request->problem);
    } else if (ok) {
        layer.archive = archive_read_new();
        ok = layer.archive ? unpack_members(&layer) : fail_memory(request->problem);
    }
    gunzip_free(layer.gunzip);
    archive_read_free(layer.archive);
    // A tar or zip file ends before the checksum of what it is wrapped in.
    return ok && (!parent || discard(NULL, parent));
}

bool unpack(struct unpack_request *request) {
    struct unpacking unpacking = {request, request->visit, .size_fits = !request->limit};
    request->problem->text[0] = '\0';
    struct stat status;
    if (fstat(request->descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        if (!check_limit(&unpacking, (uint64_t)status.st_size)) {
            return false;
        }
        unpacking.is_file = true;
        unpacking.start = lseek(request->descriptor, 0, SEEK_CUR);
    }
    return unpack_layer(&unpacking, NULL);
}
