#include "publish/public_writer.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool public_writer_begin(struct public_writer *writer, const char *folder,
                         struct problem *problem) {
    *writer = (struct public_writer){.folder = folder};
    for (enum public_kind kind = 0; kind < PUBLIC_KIND_COUNT; kind++) {
        writer->locks[kind] = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        if (!folder_make(path_join(folder, public_kind_folder(kind)).text, 0777, problem)) {
            return false;
        }
    }
    return true;
}

static bool has_contents(const char *path, struct span contents) {
    struct buffer existing = {0};
    struct problem ignored;
    bool has = file_exists(path) && file_read(path, contents.length, &existing, &ignored) &&
               span_equals(buffer_span(&existing), contents);
    buffer_free(&existing);
    return has;
}

bool public_writer_put(struct public_writer *writer, enum public_kind kind, struct span contents,
                       struct file_ref *ref, struct problem *problem) {
    *ref = file_ref_of(contents);
    struct file_name name = public_file_name(kind, ref->sha256);
    struct path path = path_join(writer->folder, name.text);
    // Two parts may make the same file, such as an empty one.
    pthread_mutex_lock(&writer->locks[kind]);
    bool is_there = has_contents(path.text, contents);
    bool ok = is_there || file_replace(path.text, contents, 0666, false, problem);
    pthread_mutex_unlock(&writer->locks[kind]);
    // Even one that is there may be a killed run's, and not on the disk yet.
    size_t number = writer->put_count++;
    if (number < COUNT_OF(writer->first_names)) {
        writer->first_names[number] = name;
    }
    if (!is_there) {
        writer->written++;
    }
    return ok;
}

static bool sync_path(const char *folder, const char *name, int (*sync)(int),
                      struct problem *problem) {
    struct path path = path_join(folder, name);
    int file = open(path.text, O_RDONLY | O_CLOEXEC);
    bool ok = (file >= 0 && sync(file) == 0) || fail_errno(problem, "write", path.text);
    if (file >= 0) {
        close(file);
    }
    return ok;
}

static bool sync_files(const struct public_writer *writer, struct problem *problem) {
    if (writer->put_count > COUNT_OF(writer->first_names)) {
        return sync_path(writer->folder, ".", syncfs, problem);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < writer->put_count; i++) {
        ok = sync_path(writer->folder, writer->first_names[i].text, fsync, problem);
    }
    for (enum public_kind kind = 0; ok && kind < PUBLIC_KIND_COUNT; kind++) {
        ok = sync_path(writer->folder, public_kind_folder(kind), fsync, problem);
    }
    return ok;
}

static void *run_sync(void *context) {
    struct public_writer *writer = context;
    writer->is_synced = sync_files(writer, &writer->sync_problem);
    return NULL;
}

void public_writer_begin_sync(struct public_writer *writer) {
    writer->has_syncer = pthread_create(&writer->syncer, NULL, run_sync, writer) == 0;
}

bool public_writer_end_sync(struct public_writer *writer, struct problem *problem) {
    if (writer->has_syncer) {
        pthread_join(writer->syncer, NULL);
    } else {
        run_sync(writer);
    }
    return writer->is_synced || fail(problem, "%s", writer->sync_problem.text);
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
