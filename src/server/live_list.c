#include "server/live_list.h"

#include "native/system/clock.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// A manifest that was copied in before its files opens once they have come.
enum {
    RETRY_MS = 1000
};

static void version_close(struct version *version) {
    reader_close(version->reader);
    reply_free(&version->manifest);
    reply_free(&version->key);
}

static void forget_tried(struct live_list *live) {
    if (live->tried_file >= 0) {
        close(live->tried_file);
    }
    live->tried = (struct stat){0};
}

// The manifest is noted before it is read, so that one which replaces it meanwhile counts as new.
static bool take_version(struct live_list *live, struct problem *problem) {
    forget_tried(live);
    live->tried_file = open(live->manifest_path.text, O_PATH | O_CLOEXEC);
    if (live->tried_file < 0 || fstat(live->tried_file, &live->tried) != 0) {
        return fail_errno(problem, "read", live->manifest_path.text);
    }
    const char *folder = live->folder.text;
    struct version next = {0};
    if (public_named_file(folder, MANIFEST_FILE, TYPE_JSON, &next.manifest, problem) &&
        public_named_file(folder, PUBLIC_KEY_FILE, TYPE_TEXT, &next.key, problem)) {
        next.reader = reader_open(folder, problem);
    }
    if (!next.reader) {
        version_close(&next);
        return false;
    }
    version_close(&live->version);
    live->version = next;
    file_cache_clear(&live->files);
    return true;
}

bool live_list_open(struct live_list *live, const char *list, warning_function warn,
                    struct problem *problem) {
    live->tried_file = -1;
    live->warn = warn;
    struct reader *first = reader_open(list, problem);
    live->folder = path_join(list, "public");
    if (first) {
        snprintf(live->folder.text, sizeof live->folder.text, "%s", reader_folder(first));
    }
    live->manifest_path = path_join(live->folder.text, MANIFEST_FILE);
    live->failing = !first || !take_version(live, problem);
    reader_close(first);
    return !live->failing;
}

void live_list_close(struct live_list *live) {
    forget_tried(live);
    version_close(&live->version);
    file_cache_clear(&live->files);
}

static bool manifest_changed(const struct live_list *live) {
    const struct stat *tried = &live->tried;
    struct stat now;
    if (stat(live->manifest_path.text, &now) != 0) {
        now = (struct stat){0};
    }
    return now.st_dev != tried->st_dev || now.st_ino != tried->st_ino ||
           now.st_size != tried->st_size || now.st_ctim.tv_sec != tried->st_ctim.tv_sec ||
           now.st_ctim.tv_nsec != tried->st_ctim.tv_nsec;
}

void live_list_refresh(struct live_list *live) {
    if (!manifest_changed(live) && !(live->failing && clock_steady() >= live->retry_at)) {
        return;
    }
    struct problem problem;
    bool taken = take_version(live, &problem);
    if (!taken && !live->failing) {
        live->warn("%s; still serving the previous version", problem.text);
    }
    live->failing = !taken;
    live->retry_at = clock_steady() + RETRY_MS;
}
