#include "publish/public_writer.h"

#include "core/base/hash.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// A few files are synced one by one, which spares the rest of the file system.
enum {
    FEW_FILES = 24
};

bool public_writer_begin(struct public_writer *writer, const char *folder,
                         struct problem *problem) {
    *writer = (struct public_writer){.folder = folder};
    for (enum public_kind kind = 0; kind < PUBLIC_KIND_COUNT; kind++) {
        if (!folder_make(path_join(folder, public_kind_folder(kind)).text, 0777, problem)) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_of(struct span name) {
    return hash_bytes(name.data, name.length, 0);
}

bool public_writer_put(struct public_writer *writer, enum public_kind kind, struct span contents,
                       struct file_ref *ref, struct problem *problem) {
    *ref = file_ref_of(contents);
    struct file_name name = public_file_name(kind, ref->sha256);
    if (!text_set_add(&writer->current, span_of(name.text), hash_of(span_of(name.text)))) {
        return fail_memory(problem);
    }
    struct path path = path_join(writer->folder, name.text);
    if (file_read(path.text, contents.length, &writer->existing, problem) &&
        span_equals(buffer_span(&writer->existing), contents)) {
        return true;
    }
    return file_replace(path.text, contents, 0666, ++writer->written <= FEW_FILES, problem);
}

bool public_writer_sync(struct public_writer *writer, struct problem *problem) {
    if (writer->written <= FEW_FILES) {
        return true;
    }
    int folder = open(writer->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = (folder >= 0 && syncfs(folder) == 0) || fail_errno(problem, "write", writer->folder);
    if (folder >= 0) {
        close(folder);
    }
    return ok;
}

bool public_writer_finish(struct public_writer *writer, struct span manifest,
                          struct problem *problem) {
    struct path path = path_join(writer->folder, MANIFEST_FILE);
    struct stat before = {0};
    struct stat after;
    stat(path.text, &before);
    if (!file_replace(path.text, manifest, 0666, true, problem)) {
        return false;
    }
    // nginx, rsync and their like know a file by its size and whole seconds, and would take a
    // second manifest within one second for the first.
    if (stat(path.text, &after) == 0 && after.st_mtime <= before.st_mtime) {
        const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = before.st_mtime + 1}};
        utimensat(AT_FDCWD, path.text, times, 0);
    }
    return true;
}

// Whatever else an operator keeps in these folders stays.
static bool is_ours(const char *name) {
    return strspn(name, "0123456789abcdef") == 2 * (size_t)DIGEST_BYTES &&
           name[2 * DIGEST_BYTES] == '.';
}

static void sweep_file(struct public_writer *writer, struct database *database, const char *name,
                       int64_t now) {
    struct span key = span_of(name);
    struct span retired = database_get(database, TABLE_RETIRED, key);
    if (text_set_find(&writer->current, key, hash_of(key))) {
        if (retired.length) {
            database_delete(database, TABLE_RETIRED, key);
        }
    } else if (span_ends_with(key, SPAN(".tmp")) ||
               (retired.length == sizeof now &&
                now - (int64_t)load_u64(retired.data) > SECONDS_IN_DAY)) {
        if (unlink(path_join(writer->folder, name).text) == 0) {
            database_delete(database, TABLE_RETIRED, key);
        }
    } else if (retired.length != sizeof now) {
        database_put(database, TABLE_RETIRED, key, (struct span){(const char *)&now, sizeof now},
                     false);
    }
}

void public_writer_sweep(struct public_writer *writer, struct database *database, int64_t now) {
    for (enum public_kind kind = 0; kind < PUBLIC_KIND_COUNT; kind++) {
        DIR *folder = opendir(path_join(writer->folder, public_kind_folder(kind)).text);
        for (struct dirent *file; folder && (file = readdir(folder));) {
            if (is_ours(file->d_name)) {
                sweep_file(writer, database, path_join(public_kind_folder(kind), file->d_name).text,
                           now);
            }
        }
        if (folder) {
            closedir(folder);
        }
    }
}

void public_writer_free(struct public_writer *writer) {
    text_set_free(&writer->current);
    buffer_free(&writer->existing);
}
