#include "server/live_list.h"

#include "native/system/clock.h"

#include <stdio.h>

// A manifest that was copied in before its files opens once they have come.
enum {
    RETRY_MS = 400
};

static void forget_replies(struct live_list *live) {
    reply_free(&live->manifest);
    reply_free(&live->key);
    file_cache_clear(&live->files);
}

// The replies hold what the reader verified, whatever has happened to the files since.
static bool prepare_replies(struct live_list *live, struct problem *problem) {
    forget_replies(live);
    char key_line[sizeof(struct key_text) + 1];
    snprintf(key_line, sizeof key_line, "%s\n", reader_key(live->reader).text);
    live->manifest = public_named_file(reader_manifest_text(live->reader), TYPE_JSON);
    live->key = public_named_file(span_of(key_line), TYPE_TEXT);
    if (!live->manifest.response || !live->key.response) {
        return fail_memory(problem);
    }
    live->refresh_count = reader_refresh_count(live->reader);
    return true;
}

static bool take_newest(struct live_list *live, struct problem *problem) {
    if (!live->reader) {
        live->reader = reader_open(live->path, problem);
        return live->reader && prepare_replies(live, problem);
    }
    return reader_refresh(live->reader, problem) &&
           (reader_refresh_count(live->reader) == live->refresh_count ||
            prepare_replies(live, problem));
}

bool live_list_open(struct live_list *live, const char *path, warning_function warn,
                    struct problem *problem) {
    live->path = path;
    live->warn = warn;
    live->failing = !take_newest(live, problem);
    return !live->failing;
}

void live_list_close(struct live_list *live) {
    forget_replies(live);
    reader_close(live->reader);
}

void live_list_refresh(struct live_list *live) {
    if (live->failing && clock_steady() < live->retry_at) {
        return;
    }
    struct problem problem;
    if (take_newest(live, &problem)) {
        live->failing = false;
        return;
    }
    if (!live->failing) {
        live->warn("%s; still serving the previous version", problem.text);
    }
    live->failing = true;
    live->retry_at = clock_steady() + RETRY_MS;
}
