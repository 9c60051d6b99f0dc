// A scalable counting filter in a memory-mapped file: a header, then the filter's image.
#include "core/bloom/scalable.h"
#include "native/filter_file/journal.h"
#include "native/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    IMAGE_OFFSET = sizeof(struct file_header),
    FILE_MODE = 0666,
};

// Two locks, on a byte each. With one, a reader that was verifying would turn a writer away.
enum lock {
    LOCK_OWNER,    // held by the one writer
    LOCK_CHANGING, // held by the writer once it has verified, and shared by readers as they verify
};

_Static_assert(1 + (sizeof(struct scalable_head) + sizeof(struct stage)) / 8 + PROBE_MAX_HASHES <=
                   JOURNAL_CAPACITY,
               "the journal holds any one operation");

static const struct filter_label FILE_LABEL = {"USVSFILE", FILTER_FORMAT_VERSION};

struct filter_file {
    urlsieve_scalable filter;
    int descriptor;
    pthread_mutex_t following;
    // The file is mapped anew when it has grown. Older mappings stay, as lookups may be in them.
    uint32_t view_count;
    struct file_view views[SCALABLE_MAX_STAGES];
};

static struct filter_file *file_of(const urlsieve_scalable *filter) {
    return (struct filter_file *)filter;
}

static struct file_view newest_view(const struct filter_file *file) {
    return file->views[file->view_count - 1];
}

static uint8_t *image_of(struct file_view view) {
    return (uint8_t *)view.header + IMAGE_OFFSET;
}

static void close_keeping_errno(int descriptor) {
    int cause = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    errno = cause;
}

static urlsieve_status set_lock(int descriptor, int command, short type, enum lock lock) {
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = lock, .l_len = 1};
    while (fcntl(descriptor, command, &range) != 0) {
        if (errno != EINTR) {
            return errno == EAGAIN || errno == EACCES ? URLSIEVE_BUSY : URLSIEVE_SYSTEM_ERROR;
        }
    }
    return URLSIEVE_OK;
}

// Opens `path` as its only writer. The caller closes `descriptor` whatever the result.
static urlsieve_status claim(const char *path, int flags, int *descriptor) {
    *descriptor = open(path, O_RDWR | O_CLOEXEC | flags, FILE_MODE);
    if (*descriptor < 0) {
        return URLSIEVE_SYSTEM_ERROR;
    }
    urlsieve_status status = set_lock(*descriptor, F_OFD_SETLK, F_WRLCK, LOCK_OWNER);
    if (status) {
        return status;
    }
    // A save may have given the name to another file just before the lock was taken.
    struct stat held;
    struct stat named;
    bool same = fstat(*descriptor, &held) == 0 && stat(path, &named) == 0 &&
                held.st_dev == named.st_dev && held.st_ino == named.st_ino;
    return same ? URLSIEVE_OK : URLSIEVE_BUSY;
}

// A write through a mapping cannot report a full disk, so its blocks are taken beforehand.
static urlsieve_status reserve(const struct filter_file *file, uint64_t size) {
    errno = posix_fallocate(file->descriptor, 0, (off_t)size);
    return errno ? URLSIEVE_SYSTEM_ERROR : URLSIEVE_OK;
}

// Makes the newest view cover the whole file.
static urlsieve_status map_file(struct filter_file *file) {
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) {
        return URLSIEVE_SYSTEM_ERROR;
    }
    size_t size = (size_t)status.st_size;
    if (!S_ISREG(status.st_mode) || size == 0) {
        return URLSIEVE_WRONG_FORMAT;
    }
    if (file->view_count && newest_view(file).size >= size) {
        return URLSIEVE_OK;
    }
    if (file->view_count == COUNT_OF(file->views)) {
        return URLSIEVE_TOO_LARGE;
    }
    int protection = file->filter.read_only ? PROT_READ : PROT_READ | PROT_WRITE;
    void *address = mmap(NULL, size, protection, MAP_SHARED, file->descriptor, 0);
    if (address == MAP_FAILED) {
        return URLSIEVE_SYSTEM_ERROR;
    }
    file->views[file->view_count++] = (struct file_view){address, size};
    return URLSIEVE_OK;
}

static bool attach_stages(struct filter_file *file) {
    struct file_view view = newest_view(file);
    return scalable_attach(&file->filter, image_of(view), view.size - IMAGE_OFFSET);
}

static urlsieve_status file_extend(urlsieve_scalable *filter, uint64_t size, struct stage **stage) {
    struct filter_file *file = file_of(filter);
    size_t offset = scalable_offset(filter, filter->attached);
    urlsieve_status status = reserve(file, IMAGE_OFFSET + offset + size);
    status = status ? status : map_file(file);
    if (!status) {
        *stage = (struct stage *)(image_of(newest_view(file)) + offset);
    }
    return status;
}

static void note_bytes(struct journal_draft *draft, size_t offset, size_t size) {
    for (size_t word = offset / WORD_BYTES; word * WORD_BYTES < offset + size; word++) {
        journal_draft_note(draft, word, true);
    }
}

static void note_counters(struct journal_draft *draft, size_t offset, const struct shape *shape,
                          uint64_t hash) {
    struct probe probe = probe_start(shape, hash);
    uint64_t noted = 0; // a bit for each word of a block
    for (uint32_t left = probe.shape.hashes; left; left--) {
        uint64_t word = (offset + probe_next(&probe) * COUNTER_BITS / 8) / WORD_BYTES;
        uint64_t bit = UINT64_C(1) << word % 64;
        bool is_noted =
            probe.shape.scattered ? journal_draft_has(*draft, word) : (noted & bit) != 0;
        journal_draft_note(draft, word, !is_noted);
        noted |= bit;
    }
}

static void file_begin(urlsieve_scalable *filter, uint32_t index, const uint64_t *hash) {
    size_t offset = IMAGE_OFFSET + scalable_offset(filter, index);
    struct journal_draft draft = journal_draft_start(newest_view(file_of(filter)));
    if (hash) {
        note_bytes(&draft, IMAGE_OFFSET + offsetof(struct scalable_head, sequence), WORD_BYTES);
        note_bytes(&draft, offset + offsetof(struct stage, weight), WORD_BYTES);
        note_bytes(&draft, offset + offsetof(struct stage, last_id), WORD_BYTES);
        note_counters(&draft, offset + sizeof(struct stage), &filter->stages[index]->shape, *hash);
    } else {
        note_bytes(&draft, IMAGE_OFFSET, offsetof(struct scalable_head, sequence));
        note_bytes(&draft, offset, offsetof(struct stage, reserved));
    }
    journal_begin(draft);
}

static void file_commit(urlsieve_scalable *filter) {
    journal_commit(newest_view(file_of(filter)));
}

static void file_follow(urlsieve_scalable *filter) {
    struct filter_file *file = file_of(filter);
    pthread_mutex_lock(&file->following);
    if (map_file(file) == URLSIEVE_OK) {
        attach_stages(file);
    }
    pthread_mutex_unlock(&file->following);
}

// A copy must neither hide damage nor catch another process's change half done.
static urlsieve_status file_vouch(const urlsieve_scalable *filter) {
    if (filter->read_only) {
        return URLSIEVE_READ_ONLY;
    }
    return journal_verify(newest_view(file_of(filter))) ? URLSIEVE_OK : URLSIEVE_TORN;
}

static void file_close(urlsieve_scalable *filter) {
    struct filter_file *file = file_of(filter);
    for (uint32_t i = 0; i < file->view_count; i++) {
        munmap(file->views[i].header, file->views[i].size);
    }
    pthread_mutex_destroy(&file->following);
    close_keeping_errno(file->descriptor);
}

static const struct scalable_backing FILE_BACKING = {
    file_extend, file_begin, file_commit, file_follow, file_vouch, file_close,
};

static urlsieve_status map_and_check(struct filter_file *file, bool verify) {
    urlsieve_status status = map_file(file);
    if (status) {
        return status;
    }
    struct file_view view = newest_view(file);
    status = filter_check_label(&FILE_LABEL, view.header, view.size);
    if (status) {
        return status;
    }
    if (view.size < IMAGE_OFFSET || (verify && !journal_verify(view))) {
        return URLSIEVE_TORN;
    }
    file->filter.head = (struct scalable_head *)image_of(view);
    return URLSIEVE_OK;
}

// A stage that was never opened leaves room after the last, which the next one expects to be zero.
static bool spare_room_is_clear(const struct filter_file *file) {
    struct file_view view = newest_view(file);
    size_t at = scalable_offset(&file->filter, file->filter.attached);
    while (at < view.size - IMAGE_OFFSET && image_of(view)[at] == 0) {
        at++;
    }
    return at == view.size - IMAGE_OFFSET;
}

static urlsieve_status open_writer(struct filter_file *file, const char *path) {
    urlsieve_status status = claim(path, 0, &file->descriptor);
    status = status ? status : map_and_check(file, true);
    status = status ? status : reserve(file, newest_view(file).size); // a copy may have holes
    status = status ? status : set_lock(file->descriptor, F_OFD_SETLKW, F_WRLCK, LOCK_CHANGING);
    if (status) {
        return status;
    }
    journal_roll_back(newest_view(file));
    return attach_stages(file) && spare_room_is_clear(file) ? URLSIEVE_OK : URLSIEVE_TORN;
}

static urlsieve_status open_reader(struct filter_file *file, const char *path) {
    file->descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file->descriptor < 0) {
        return URLSIEVE_SYSTEM_ERROR;
    }
    // A file that is changing cannot be summed, but its writer has verified it.
    urlsieve_status status = set_lock(file->descriptor, F_OFD_SETLK, F_RDLCK, LOCK_CHANGING);
    bool changing = status == URLSIEVE_BUSY;
    status = status && !changing ? status : map_and_check(file, !changing);
    while (!status && !attach_stages(file)) {
        // Either the file grew after it was mapped, or it is short of a stage.
        uint32_t view_count = file->view_count;
        status = map_file(file);
        status = status || file->view_count > view_count ? status : URLSIEVE_TORN;
    }
    return status ? status : set_lock(file->descriptor, F_OFD_SETLK, F_UNLCK, LOCK_CHANGING);
}

urlsieve_status urlsieve_scalable_open(const char *path, urlsieve_access access,
                                       urlsieve_scalable **filter) {
    struct filter_file *file = filter_allocate(sizeof *file);
    *filter = (urlsieve_scalable *)file;
    if (!file) {
        return URLSIEVE_NO_MEMORY;
    }
    pthread_mutex_init(&file->following, NULL);
    file->filter.backing = &FILE_BACKING;
    file->filter.read_only = access != URLSIEVE_WRITE;
    return scalable_keep_if_ok(filter, file->filter.read_only ? open_reader(file, path)
                                                              : open_writer(file, path));
}

// Holds both the old file and the one that file_replace writes, so that no writer is left with a
// file that has lost its name, and two saves cannot mix.
static urlsieve_status replace_unless_busy(const char *path, struct span contents) {
    struct path temporary;
    if (snprintf(temporary.text, sizeof temporary.text, "%s.tmp", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return URLSIEVE_SYSTEM_ERROR;
    }
    int new_file;
    int old_file = -1;
    urlsieve_status status = claim(temporary.text, O_CREAT | O_NOFOLLOW, &new_file);
    if (!status && file_exists(path)) {
        status = claim(path, 0, &old_file);
        if (status) {
            unlink(temporary.text);
        }
    }
    struct problem problem;
    if (!status && !file_replace(path, contents, FILE_MODE, true, &problem)) {
        status = URLSIEVE_SYSTEM_ERROR;
    }
    close_keeping_errno(old_file);
    close_keeping_errno(new_file);
    return status;
}

urlsieve_status urlsieve_scalable_save(const urlsieve_scalable *filter, const char *path) {
    urlsieve_status status = scalable_check_copyable(filter);
    if (status) {
        return status;
    }
    size_t size = IMAGE_OFFSET + scalable_offset(filter, filter->attached);
    struct file_view view = {calloc(size, 1), size};
    if (!view.header) {
        return URLSIEVE_NO_MEMORY;
    }
    view.header->label = FILE_LABEL;
    view.header->disk_sequence = filter->head->sequence;
    scalable_copy_image(filter, image_of(view));
    journal_seal(view);
    status = replace_unless_busy(path, (struct span){(char *)view.header, size});
    free(view.header);
    return status;
}

urlsieve_status urlsieve_scalable_sync(urlsieve_scalable *filter) {
    if (!filter->backing || filter->read_only) {
        return filter->read_only ? URLSIEVE_READ_ONLY : URLSIEVE_OK;
    }
    // The disk sequence number may be written only when all that it vouches for is on the disk.
    struct file_view view = newest_view(file_of(filter));
    if (msync(view.header, view.size, MS_SYNC) != 0) {
        return URLSIEVE_SYSTEM_ERROR;
    }
    struct journal_draft draft = journal_draft_start(view);
    note_bytes(&draft, offsetof(struct file_header, disk_sequence), WORD_BYTES);
    journal_begin(draft);
    view.header->disk_sequence = filter->head->sequence;
    journal_commit(view);
    return msync(view.header, IMAGE_OFFSET, MS_SYNC) == 0 ? URLSIEVE_OK : URLSIEVE_SYSTEM_ERROR;
}

uint64_t urlsieve_scalable_disk_sequence(const urlsieve_scalable *filter) {
    return filter->backing ? file_of(filter)->views[0].header->disk_sequence : 0;
}
