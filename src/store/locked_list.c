#include "store/locked_list.h"

#include "core/match/sieve_draft.h"
#include "native/system/clock.h"
#include "store/list_time.h"
#include "store/migration.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

static const int64_t default_stale_after = INT64_C(2000) * SECONDS_IN_DAY;

static bool take_lock(struct locked_list *list, struct problem *problem) {
    struct path path = path_join(list->state_folder.text, "lock");
    list->lock = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    bool ok = list->lock >= 0;
    while (ok && flock(list->lock, LOCK_EX) != 0) {
        ok = errno == EINTR;
    }
    return ok || fail_errno(problem, "lock", path.text);
}

// From the store, else from the last manifest.
static void load_text(struct locked_list *list, const char *name, const char *published,
                      char text[MANIFEST_TEXT_BYTES]) {
    struct span value = database_text(&list->database, name);
    value = value.length ? value : span_of(published);
    snprintf(text, MANIFEST_TEXT_BYTES, "%.*s", (int)value.length, value.data);
}

static void load_settings(struct locked_list *list, const char *folder) {
    const struct manifest *previous = &list->previous;
    load_text(list, "id", previous->id, list->id);
    load_text(list, "name", previous->name, list->name);
    load_text(list, "contact", previous->contact, list->contact);
    load_text(list, "extension", "", list->extension_url);
    char *absolute = list->name[0] ? NULL : realpath(folder, NULL);
    if (absolute) {
        snprintf(list->name, sizeof list->name, "%s", basename(absolute));
        free(absolute);
    }

    struct span rate = database_text(&list->database, "false-hit rate");
    list->false_hit_rate = previous->version ? previous->false_hit_rate : DEFAULT_FALSE_HIT_RATE;
    if (rate.length == sizeof list->false_hit_rate) {
        memcpy(&list->false_hit_rate, rate.data, rate.length);
    }
    int64_t stale_after = database_number(&list->database, "stale after");
    list->stale_after = stale_after ? stale_after : default_stale_after;
    bool has_newest = database_text(&list->database, "newest").length;
    list->newest =
        has_newest ? (uint32_t)database_number(&list->database, "newest") : DEFAULT_NEWEST;
}

static void load_time(struct locked_list *list) {
    struct database *database = &list->database;
    struct list_time time = {database_number(database, "time"),
                             database_number(database, "doubted clock")};
    if (!time.now) {
        // Format 1 kept no time, but its versions follow the clock.
        time.now = database_number(database, "version") / 1000;
    }
    time = list_time_advance(time, clock_now() / 1000);
    list->now = time.now;
    list->doubted_clock = time.doubted_clock;
}

void locked_list_save_settings(struct locked_list *list) {
    struct database *database = &list->database;
    database_set_text(database, "id", span_of(list->id));
    database_set_text(database, "name", span_of(list->name));
    database_set_text(database, "contact", span_of(list->contact));
    database_set_text(database, "false-hit rate",
                      (struct span){(const char *)&list->false_hit_rate, sizeof(double)});
    database_set_text(database, "extension", span_of(list->extension_url));
    database_set_number(database, "stale after", list->stale_after);
    database_set_number(database, "newest", list->newest);
    database_set_number(database, "time", list->now);
    database_set_number(database, "doubted clock", list->doubted_clock);
    feed_table_save(&list->feeds, database);
    exclusions_save(&list->exclusions, database);
}

size_t locked_list_settings_bytes(const struct locked_list *list) {
    return feed_table_bytes(&list->feeds) +
           2 * (list->exclusions.sites.length + list->exclusions.suffixes.length);
}

static bool open_parts(struct locked_list *list, const char *folder, bool may_create,
                       struct problem *problem) {
    const char *state = list->state_folder.text;
    bool ok = (may_create || database_exists(state)) && folder_make(state, 0700, problem) &&
              take_lock(list, problem) &&
              signing_key_obtain(state, list->public_folder.text, &list->key, &list->has_new_key,
                                 problem) &&
              database_open(&list->database, state, true, problem) &&
              migration_run(&list->database, problem);
    if (!may_create &&
        (ok ? !database_number(&list->database, "version") : !database_exists(state))) {
        return fail(problem, "%s holds no stored entries: run `urlsieve build` on it first",
                    folder);
    }
    return ok;
}

static struct locked_list *new_list(const char *folder, struct problem *problem) {
    if (file_exists(path_join(folder, MANIFEST_FILE).text)) {
        fail(problem, "%s is a list's public folder; name the folder above it", folder);
        return NULL;
    }
    struct locked_list *list = calloc(1, sizeof *list);
    if (!list) {
        fail_memory(problem);
        return NULL;
    }
    list->lock = -1;
    list->public_folder = path_join(folder, "public");
    list->state_folder = path_join(folder, "state");
    return list;
}

static struct locked_list *finish_opening(struct locked_list *list, const char *folder,
                                          bool is_open) {
    if (!is_open) {
        locked_list_close(list);
        return NULL;
    }
    // A manifest that is lost or damaged is simply written anew.
    struct problem ignored;
    if (!manifest_read(list->public_folder.text, &list->key.public, &list->previous, &ignored)) {
        memset(&list->previous, 0, sizeof list->previous);
    }
    list->is_behind = database_number(&list->database, "version") < list->previous.version;
    list->run = (uint32_t)database_number(&list->database, "last id") + 1;
    load_settings(list, folder);
    load_time(list);
    feed_table_load(&list->feeds, &list->database);
    return list;
}

struct locked_list *locked_list_open(const char *folder, bool may_create, struct problem *problem) {
    struct locked_list *list = new_list(folder, problem);
    return list ? finish_opening(list, folder, open_parts(list, folder, may_create, problem))
                : NULL;
}

struct locked_list *locked_list_preview(const char *folder, struct problem *problem) {
    struct locked_list *list = new_list(folder, problem);
    if (!list) {
        return NULL;
    }
    // It signs nothing, so it needs no secret.
    public_key_read(list->public_folder.text, &list->key.public, problem);
    const char *state = list->state_folder.text;
    bool is_open = !database_exists(state) || database_open(&list->database, state, false, problem);
    return finish_opening(list, folder, is_open);
}

void locked_list_close(struct locked_list *list) {
    database_close(&list->database);
    exclusions_free(&list->exclusions);
    if (list->lock >= 0) {
        close(list->lock);
    }
    free(list);
}
