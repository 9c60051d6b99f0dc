#include "publish/publish.h"

#include "native/system/clock.h"
#include "native/system/parallel.h"
#include "page/page.h"
#include "publish/upkeep.h"
#include "publish/version.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

// The longest first.
static const struct part *const parts[] = {&filter_part, &buckets_part, &newest_part, &hosts_part};

enum {
    SPARE_DISK_BYTES = 16 * 1024 * 1024
};

struct run {
    struct locked_list *list;
    struct publish_options options;
    struct published *published;
    struct version version;
    bool is_due; // for the daily rebuild
    bool is_made[COUNT_OF(parts)];
    struct problem problems[COUNT_OF(parts)];
    struct buffer manifest_text;
};

bool fail_too_many_entries(struct problem *problem) {
    return fail(problem, "a list holds at most 50 million entries; this one is unchanged");
}

void publish_make_room(struct locked_list *list) {
    struct stat store;
    struct statvfs disk;
    if (list->database.is_writable && stat(list->database.path.text, &store) == 0 &&
        statvfs(list->public_folder.text, &disk) == 0 &&
        disk.f_bavail * disk.f_frsize < 2 * (uint64_t)store.st_size + SPARE_DISK_BYTES) {
        upkeep_delete_replaced(list->public_folder.text, &list->previous);
    }
}

static bool check_store(const struct run *run, struct problem *problem) {
    return !run->options.is_decision || !run->list->is_behind ||
           fail(problem,
                "%s is older than the published list, so nothing was changed; run `urlsieve build` "
                "to bring it up to date, then try again",
                run->list->state_folder.text);
}

static bool merge(struct run *run, struct change *change, struct problem *problem) {
    struct locked_list *list = run->list;
    struct database *database = &list->database;
    struct ledger *ledger = &run->version.ledger;
    claims_sort(&change->claims);
    database_restart(database, claims_store_bytes(&change->claims) + 3 * change->rows.length +
                                   locked_list_settings_bytes(list));
    ledger_load(ledger, database);
    int64_t age = list->now - ledger->rebuilt_at;
    // A decision should be quick, so it leaves the daily work to a build.
    run->is_due =
        !ledger->rebuilt_at || (!run->options.is_decision && (age < 0 || age >= SECONDS_IN_DAY));
    struct merge_options options = {.run = list->run,
                                    .visits_all = run->is_due,
                                    .preview = run->options.preview,
                                    .context = run->options.context};
    bool ok = merge_change(list, change, options, &run->version.merged, problem);
    run->version.has_new_exclusions = change->judges_kept;
    // The merge may have moved the ledger's bytes.
    ledger_load(ledger, database);
    ledger->run = list->run;
    return ok;
}

static bool check_size(const struct run *run, struct problem *problem) {
    const struct merge_result *merged = &run->version.merged;
    uint64_t entries = merged->totals.entries;
    uint64_t stored = entries + merged->removed - merged->added;
    uint64_t before = run->list->previous.version ? run->list->previous.entries : stored;
    if (entries * 2 < before && !run->options.may_shrink) {
        return fail(problem,
                    "this build would shrink the list from %" PRIu64 " entries to %" PRIu64
                    ", so it is unchanged. Is a feed missing? --force accepts the shrinkage",
                    before, entries);
    }
    return entries <= LIST_MAX_ENTRIES || fail_too_many_entries(problem);
}

static int64_t later_of(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static void describe_feeds(struct manifest *manifest, const struct feed_table *feeds) {
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        const struct feed_state *feed = &feeds->feeds[id];
        if (feed->name[0]) {
            struct manifest_feed *described = &manifest->feeds[manifest->feed_count++];
            memcpy(described->name, feed->name, sizeof described->name);
            memcpy(described->credit, feed->credit, sizeof described->credit);
            described->changed_at = feed->changed_at * 1000;
        }
    }
}

static void describe_version(struct run *run) {
    struct locked_list *list = run->list;
    const struct manifest *previous = &list->previous;
    const struct ledger *ledger = &run->version.ledger;
    struct manifest *manifest = &run->published->manifest;
    int64_t now = clock_now();
    manifest->format = MANIFEST_FORMAT;
    manifest->version = later_of(previous->version, ledger->version) + 1;
    if (!list->doubted_clock) {
        manifest->version = later_of(manifest->version, now);
    }
    manifest->built_at = now;
    manifest->stale_at = now + list->stale_after;
    int64_t stale_before = previous->version ? previous->stale_at : ledger->stale_at;
    if ((run->options.keeps_stale || run->options.is_decision) && stale_before &&
        stale_before < manifest->stale_at) {
        manifest->stale_at = stale_before;
    }
    manifest->entries = run->version.merged.totals.entries;
    manifest->false_hit_rate = list->false_hit_rate;
    if (!list->id[0]) {
        memcpy(list->id, list->name, sizeof list->id);
    }
    memcpy(manifest->id, list->id, sizeof list->id);
    memcpy(manifest->name, list->name, sizeof list->name);
    memcpy(manifest->contact, list->contact, sizeof list->contact);
    describe_feeds(manifest, &list->feeds);
}

// Notes which feeds are private now. Whether that has changed.
static bool note_private_feeds(struct ledger *ledger, const struct feed_table *feeds) {
    struct ledger_bytes *flags = &ledger->private_feeds;
    for (size_t id = 0; id < COUNT_OF(feeds->feeds); id++) {
        bool was_private = id < flags->stored.length && flags->stored.data[id];
        bool is_private = feeds->feeds[id].is_private;
        ledger->must_purge |= is_private && !was_private;
        flags->is_replaced |= is_private != was_private;
        buffer_append_byte(&flags->next, is_private ? 1 : 0);
    }
    return flags->is_replaced;
}

static void patch_part(void *context, size_t number) {
    struct run *run = context;
    run->is_made[number] = parts[number]->patch(&run->version, &run->problems[number]);
}

static void rebuild_part(void *context, size_t number) {
    struct run *run = context;
    if (!run->is_made[number]) {
        run->is_made[number] = parts[number]->rebuild(&run->version, &run->problems[number]);
    }
}

// NULL when all are made.
static const struct problem *first_problem(const struct run *run) {
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!run->is_made[i]) {
            return &run->problems[i];
        }
    }
    return NULL;
}

static bool make_parts(struct run *run, struct problem *problem) {
    struct locked_list *list = run->list;
    struct version *version = &run->version;
    struct ledger *ledger = &version->ledger;
    bool has_other_private_feeds = note_private_feeds(ledger, &list->feeds);
    // An old copy of the store cannot tell what has been published since.
    ledger->must_purge |= version->merged.has_turned_private || list->is_behind;
    bool may_patch = !run->is_due && version->merged.has_all_edits && !has_other_private_feeds &&
                     !ledger->must_purge && ledger->version == list->previous.version &&
                     upkeep_is_untouched(list->public_folder.text, &list->previous);
    chain_edit(&version->chain, ledger, &version->merged);
    if (may_patch) {
        parallel_for(COUNT_OF(parts), patch_part, run);
    } else if (run->is_due) {
        ledger->rebuilt_at = list->now;
    }
    buffer_free(&version->merged.edits);
    if (!first_problem(run)) {
        return true;
    }
    if (!inventory_take(&version->inventory, &list->database, &list->feeds, problem)) {
        return false;
    }
    parallel_for(COUNT_OF(parts), rebuild_part, run);
    buffer_free(&version->inventory.items);
    return !first_problem(run) || fail(problem, "%s", first_problem(run)->text);
}

static bool says_the_same(const struct manifest *a, const struct manifest *b) {
    return file_ref_equals(&a->filter.whole, &b->filter.whole) &&
           file_ref_equals(&a->index, &b->index) &&
           file_ref_equals(&a->hosts.whole, &b->hosts.whole) &&
           file_ref_equals(&a->newest_base, &b->newest_base) &&
           file_ref_equals(&a->newest_changes.whole, &b->newest_changes.whole) &&
           a->entries == b->entries;
}

static bool sign_version(struct run *run, struct problem *problem) {
    const struct manifest *previous = &run->list->previous;
    struct manifest *manifest = &run->published->manifest;
    struct ledger *ledger = &run->version.ledger;
    // When the store is ahead, public/ may be an old copy whose version clients have left behind.
    run->published->is_new_version = !says_the_same(manifest, previous) ||
                                     ledger->version > previous->version || ledger->must_purge;
    if (!run->published->is_new_version) {
        manifest->version = previous->version;
    }
    ledger->version = manifest->version;
    ledger->stale_at = manifest->stale_at;
    manifest_write(&run->manifest_text, manifest, &run->list->key);
    return (!run->manifest_text.failed && !ledger->private_feeds.next.failed) ||
           fail_memory(problem);
}

static bool save_state(struct run *run, struct problem *problem) {
    struct locked_list *list = run->list;
    struct version *version = &run->version;
    if ((list->has_new_key && !signing_key_save(list->state_folder.text, &list->key, problem)) ||
        !public_key_save(list->public_folder.text, &list->key.public, problem) ||
        !chain_prepare_commit(&version->chain, &version->ledger, problem)) {
        return false;
    }
    ledger_save(&version->ledger, &list->database);
    locked_list_save_settings(list);
    if (!database_commit(&list->database, problem)) {
        return false;
    }
    chain_save(&version->chain);
    return true;
}

static bool commit(struct run *run, struct problem *problem) {
    struct locked_list *list = run->list;
    struct public_writer *writer = &run->version.writer;
    const struct page page = {run->version.manifest, &list->key.public, list->extension_url};
    public_writer_begin_sync(writer);
    bool is_saved =
        save_state(run, problem) && page_write(list->public_folder.text, &page, problem);
    bool is_synced = public_writer_end_sync(writer, problem);
    return is_saved && is_synced &&
           public_writer_finish(writer, buffer_span(&run->manifest_text), problem);
}

// The version is out. If this fails, old files stay until the next run.
static void clear_up(struct run *run) {
    struct locked_list *list = run->list;
    const char *folder = list->public_folder.text;
    if (run->version.ledger.must_purge &&
        upkeep_delete_replaced_text(folder, run->version.manifest)) {
        run->version.ledger.must_purge = false;
        ledger_save(&run->version.ledger, &list->database);
    }
    upkeep_sweep(folder, run->version.manifest, &list->database, list->now);
    struct problem ignored;
    database_commit(&list->database, &ignored);
}

static bool write_version(struct run *run, struct problem *problem) {
    struct locked_list *list = run->list;
    publish_make_room(list);
    describe_version(run);
    // The built-in known sites are enough for the lower figure.
    chain_init(&run->version.chain, list->state_folder.text,
               list->false_hit_rate / sieve_exposed_probes(SIZE_MAX));
    if (!public_writer_begin(&run->version.writer, list->public_folder.text, problem) ||
        !make_parts(run, problem) || !sign_version(run, problem) || !commit(run, problem)) {
        return false;
    }
    clear_up(run);
    return true;
}

bool publish(struct locked_list *list, struct change *change, struct publish_options options,
             struct published *published, struct problem *problem) {
    struct run *run = calloc(1, sizeof *run);
    if (!run) {
        return fail_memory(problem);
    }
    memset(published, 0, sizeof *published);
    run->list = list;
    run->options = options;
    run->published = published;
    struct version *version = &run->version;
    version->list = list;
    version->previous = &list->previous;
    version->manifest = &published->manifest;

    bool ok = check_store(run, problem) && merge(run, change, problem);
    change_free(change);
    ok = ok && check_size(run, problem) &&
         (!list->database.is_writable || write_version(run, problem));

    published->is_folded = version->chain.is_folded;
    published->is_hardened = version->chain.is_hardened;
    published->entries = version->merged.totals.entries;
    published->suppressed = version->merged.totals.suppressed;
    published->added = version->merged.added;
    published->removed = version->merged.removed;
    published->files_written = version->writer.written;
    buffer_free(&version->merged.edits);
    buffer_free(&version->inventory.items);
    buffer_free(&run->manifest_text);
    ledger_free(&version->ledger);
    chain_free(&version->chain);
    free(run);
    return ok;
}
