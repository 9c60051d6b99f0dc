#include "publish/upkeep.h"

#include "core/base/hash.h"
#include "core/base/text_set.h"
#include "native/text/text_sort.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Replaced files stay for a day. While they take more than their room, the oldest go sooner, but
// never within an hour.
enum {
    LONGEST_STAY = SECONDS_IN_DAY,
    SHORTEST_STAY = 60 * 60,
    ROOM_BYTES = 200 * 1000 * 1000,
};

struct upkeep {
    int folder;
    struct text_set current; // the names of the manifest's files
    bool is_complete;        // they are all known
};

static void add_current(struct upkeep *upkeep, enum public_kind kind, const uint8_t *digest) {
    struct file_name name = public_file_name(kind, digest);
    struct span text = span_of(name.text);
    if (!text_set_add(&upkeep->current, text, hash_bytes(text.data, text.length, 0))) {
        upkeep->is_complete = false;
    }
}

static bool is_current(const struct upkeep *upkeep, struct span name) {
    return text_set_find(&upkeep->current, name, hash_bytes(name.data, name.length, 0));
}

static void add_tracked(struct upkeep *upkeep, enum public_kind kind,
                        const struct tracked_file *file) {
    add_current(upkeep, kind, file->whole.sha256);
    for (size_t i = 0; i < file->delta_count; i++) {
        add_current(upkeep, FILE_DELTA, file->deltas[i].file.sha256);
    }
}

static struct upkeep begin_upkeep(const char *folder, const struct manifest *manifest) {
    struct upkeep upkeep = {.folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    struct buffer bytes = {0};
    struct bucket_index index;
    struct problem ignored;
    if (upkeep.folder >= 0 &&
        public_file_read(folder, FILE_INDEX, &manifest->index, &bytes, &ignored) &&
        bucket_index_read(&index, buffer_span(&bytes)) == INDEX_OK) {
        upkeep.is_complete = true;
        for (size_t number = 0; number < (size_t)1 << index.bits; number++) {
            add_current(&upkeep, FILE_BUCKET, index.digests + number * DIGEST_BYTES);
        }
        add_current(&upkeep, FILE_INDEX, manifest->index.sha256);
        add_tracked(&upkeep, FILE_FILTER, &manifest->filter);
        add_tracked(&upkeep, FILE_HOSTS, &manifest->hosts);
        add_tracked(&upkeep, FILE_HOSTS, &manifest->newest_changes);
        add_current(&upkeep, FILE_NEWEST, manifest->newest_base.sha256);
    }
    buffer_free(&bytes);
    return upkeep;
}

static void end_upkeep(struct upkeep *upkeep) {
    if (upkeep->folder >= 0) {
        close(upkeep->folder);
    }
    text_set_free(&upkeep->current);
}

// False when it is too long to be one of ours.
static bool make_name(struct file_name *name, struct span text) {
    if (text.length >= sizeof name->text) {
        return false;
    }
    memcpy(name->text, text.data, text.length);
    name->text[text.length] = '\0';
    return true;
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

bool upkeep_is_untouched(const char *folder, const struct manifest *current) {
    struct upkeep upkeep = begin_upkeep(folder, current);
    struct stat manifest;
    bool ok = upkeep.is_complete && fstatat(upkeep.folder, MANIFEST_FILE, &manifest, 0) == 0;
    for (size_t i = 0; ok && i < text_set_count(&upkeep.current); i++) {
        struct file_name name;
        struct stat file;
        ok = make_name(&name, text_set_at(&upkeep.current, i)) &&
             fstatat(upkeep.folder, name.text, &file, 0) == 0 &&
             !is_later(file.st_ctim, manifest.st_ctim);
    }
    end_upkeep(&upkeep);
    return ok;
}

// Whatever else an operator keeps in these folders stays.
static bool is_ours(const char *name) {
    return strspn(name, "0123456789abcdef") == 2 * (size_t)DIGEST_BYTES &&
           name[2 * DIGEST_BYTES] == '.';
}

// Appends a `struct file_name` for each file of that kind that is not current.
static void list_replaced(const struct upkeep *upkeep, const char *folder, enum public_kind kind,
                          struct buffer *names) {
    DIR *files =
        upkeep->is_complete ? opendir(path_join(folder, public_kind_folder(kind)).text) : NULL;
    if (!files) {
        return;
    }
    for (struct dirent *file; (file = readdir(files));) {
        struct file_name name;
        int length =
            snprintf(name.text, sizeof name.text, "%s/%s", public_kind_folder(kind), file->d_name);
        if (is_ours(file->d_name) && (size_t)length < sizeof name.text &&
            !is_current(upkeep, span_of(name.text))) {
            buffer_append(names, &name, sizeof name);
        }
    }
    closedir(files);
}

static bool delete_file(const struct upkeep *upkeep, const struct file_name *name) {
    return unlinkat(upkeep->folder, name->text, 0) == 0 || errno == ENOENT;
}

static bool delete_replaced(const char *folder, const struct manifest *current, bool only_text) {
    struct upkeep upkeep = begin_upkeep(folder, current);
    struct buffer names = {0};
    for (enum public_kind kind = 0; kind < PUBLIC_KIND_COUNT; kind++) {
        if (!only_text || kind == FILE_HOSTS || kind == FILE_NEWEST || kind == FILE_DELTA) {
            list_replaced(&upkeep, folder, kind, &names);
        }
    }
    bool ok = upkeep.is_complete && !names.failed;
    for (size_t i = 0; i < BUFFER_COUNT(&names, struct file_name); i++) {
        ok &= delete_file(&upkeep, BUFFER_ITEMS(&names, struct file_name) + i);
    }
    buffer_free(&names);
    end_upkeep(&upkeep);
    return ok;
}

bool upkeep_delete_replaced(const char *folder, const struct manifest *current) {
    return delete_replaced(folder, current, false);
}

bool upkeep_delete_replaced_text(const char *folder, const struct manifest *current) {
    return delete_replaced(folder, current, true);
}

// A value of TABLE_RETIRED. Format 1 stored the time alone.
struct retirement {
    int64_t at;
    int64_t bytes; // on the disk
};

static void note_replaced(const struct upkeep *upkeep, const struct file_name *name,
                          struct database *database, int64_t now) {
    struct span key = span_of(name->text);
    struct span stored = database_get(database, TABLE_RETIRED, key);
    int64_t at = stored.length >= sizeof at ? (int64_t)load_u64(stored.data) : now;
    struct stat status;
    if (span_ends_with(key, SPAN(".tmp"))) {
        delete_file(upkeep, name);
    } else if ((stored.length != sizeof(struct retirement) || at > now) &&
               fstatat(upkeep->folder, name->text, &status, 0) == 0) {
        struct retirement retirement = {at < now ? at : now, status.st_blocks * 512};
        database_put(database, TABLE_RETIRED, key,
                     (struct span){(const char *)&retirement, sizeof retirement}, false);
    }
}

struct retired_file {
    struct file_name name;
    struct retirement retirement;
    bool confirms; // a bucket or an index, which a client with an older filter still asks for
};

// Returns the bytes that they take.
static int64_t load_retired(struct database *database, struct buffer *files) {
    int64_t bytes = 0;
    struct row_scan rows = row_scan_begin(database, TABLE_RETIRED);
    for (struct span key, value; row_scan_next(&rows, &key, &value);) {
        struct retired_file file = {
            .confirms = span_starts_with(key, span_of(public_kind_folder(FILE_BUCKET))) ||
                        span_starts_with(key, span_of(public_kind_folder(FILE_INDEX)))};
        if (value.length <= sizeof file.retirement && make_name(&file.name, key)) {
            memcpy(&file.retirement, value.data, value.length);
            buffer_append(files, &file, sizeof file);
            bytes += file.retirement.bytes;
        }
    }
    row_scan_end(&rows);
    return bytes;
}

static int by_dispensability(const void *first, const void *second) {
    const struct retired_file *a = first;
    const struct retired_file *b = second;
    if (a->confirms != b->confirms) {
        return a->confirms ? 1 : -1;
    }
    return (a->retirement.at > b->retirement.at) - (a->retirement.at < b->retirement.at);
}

static void delete_expired(const struct upkeep *upkeep, struct database *database, int64_t now) {
    struct buffer loaded = {0};
    int64_t bytes = load_retired(database, &loaded);
    struct retired_file *files = BUFFER_ITEMS(&loaded, struct retired_file);
    size_t count = BUFFER_COUNT(&loaded, struct retired_file);
    if (!files) {
        return;
    }
    if (bytes > ROOM_BYTES) {
        qsort(files, count, sizeof *files, by_dispensability);
    }
    for (size_t i = 0; i < count; i++) {
        struct span name = span_of(files[i].name.text);
        int64_t stay = bytes > ROOM_BYTES ? SHORTEST_STAY : LONGEST_STAY;
        if (is_current(upkeep, name) ||
            (now - files[i].retirement.at > stay && delete_file(upkeep, &files[i].name))) {
            database_delete(database, TABLE_RETIRED, name);
            bytes -= files[i].retirement.bytes;
        }
    }
    buffer_free(&loaded);
}

void upkeep_sweep(const char *folder, const struct manifest *current, struct database *database,
                  int64_t now) {
    struct upkeep upkeep = begin_upkeep(folder, current);
    struct buffer names = {0};
    for (enum public_kind kind = 0; kind < PUBLIC_KIND_COUNT; kind++) {
        list_replaced(&upkeep, folder, kind, &names);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&names, struct file_name); i++) {
        note_replaced(&upkeep, BUFFER_ITEMS(&names, struct file_name) + i, database, now);
    }
    if (upkeep.is_complete) {
        delete_expired(&upkeep, database, now);
    }
    buffer_free(&names);
    end_upkeep(&upkeep);
}
