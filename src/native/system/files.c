#include "native/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static struct path path_concat(const char *first, const char *separator, const char *second) {
    struct path path;
    int length = snprintf(path.text, sizeof path.text, "%s%s%s", first, separator, second);
    if (length < 0 || (size_t)length >= sizeof path.text) {
        // One component of this length gives ENAMETOOLONG, where a cut path could name a file.
        memset(path.text, '_', NAME_MAX + 1);
        path.text[NAME_MAX + 1] = '\0';
    }
    return path;
}

struct path path_join(const char *folder, const char *name) {
    return path_concat(folder, "/", name);
}

static struct path path_parent(const char *path) {
    struct path copy = path_concat(path, "", "");
    return path_concat(dirname(copy.text), "", "");
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool read_all(int file, const char *path, size_t limit, struct buffer *out,
                     struct problem *problem) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return fail_errno(problem, "read", path);
    }
    size_t expected = (size_t)status.st_size;
    while (expected <= limit && out->length <= limit) {
        size_t room = out->length <= expected ? expected - out->length + 1 : 65536;
        char *end = buffer_reserve(out, room);
        if (!end) {
            return fail_memory(problem);
        }
        ssize_t count = read(file, end, room);
        if (count <= 0) {
            return count == 0 || fail_errno(problem, "read", path);
        }
        out->length += (size_t)count;
    }
    return fail(problem, "%s is larger than %zu bytes", path, limit);
}

bool file_read(const char *path, size_t limit, struct buffer *out, struct problem *problem) {
    out->length = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_errno(problem, "read", path);
    }
    bool ok = read_all(file, path, limit, out, problem);
    close(file);
    return ok;
}

static bool write_all(int file, struct span contents) {
    while (contents.length) {
        ssize_t count = write(file, contents.data, contents.length);
        if (count < 0) {
            return false;
        }
        contents = span_from(contents, (size_t)count);
    }
    return true;
}

static bool folder_sync(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return false;
    }
    bool ok = fsync(folder) == 0;
    close(folder);
    return ok;
}

bool file_replace(const char *path, struct span contents, mode_t mode, bool durable,
                  struct problem *problem) {
    struct path temporary = path_concat(path, ".", "tmp");
    int file = open(temporary.text, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    if (file < 0) {
        return fail_errno(problem, "write", path);
    }
    bool ok = write_all(file, contents) && (!durable || fsync(file) == 0);
    ok = close(file) == 0 && ok && rename(temporary.text, path) == 0 &&
         (!durable || folder_sync(path_parent(path).text));
    if (!ok) {
        fail_errno(problem, "write", path);
        unlink(temporary.text);
    }
    return ok;
}

bool folder_make(const char *path, mode_t mode, struct problem *problem) {
    if (mkdir(path, mode) == 0 || errno == EEXIST) {
        return true;
    }
    if (errno != ENOENT || !path[0]) {
        return fail_errno(problem, "create", path);
    }
    return folder_make(path_parent(path).text, 0777, problem) &&
           (mkdir(path, mode) == 0 || errno == EEXIST || fail_errno(problem, "create", path));
}
