#include "publish/publish.h"

#include "native/system/clock.h"
#include "publish/chain.h"
#include "publish/delta_writer.h"
#include "publish/snapshot.h"

#include <inttypes.h>
#include <stdlib.h>

struct run {
    struct locked_list *list;
    struct publish_options options;
    struct published *published;
    uint32_t id;
    struct merge_result merged;
    struct chain chain;
    struct snapshot snapshot;
    struct public_writer writer;
    struct buffer manifest_text;
};

bool fail_too_many_entries(struct problem *problem) {
    return fail(problem, "a list holds at most 50 million entries; this one is unchanged");
}

static bool check_size(struct run *run, struct problem *problem) {
    const struct merge_result *merged = &run->merged;
    uint64_t stored = merged->totals.entries + merged->removed - merged->added;
    uint64_t before = run->list->previous.version ? run->list->previous.entries : stored;
    if (merged->totals.entries * 2 < before && !run->options.may_shrink) {
        return fail(problem,
                    "this build would shrink the list from %" PRIu64 " entries to %" PRIu64
                    ", so it is unchanged. Is a feed missing? --force accepts the shrinkage",
                    before, merged->totals.entries);
    }
    return merged->totals.entries <= LIST_MAX_ENTRIES || fail_too_many_entries(problem);
}

static bool take_snapshot(struct run *run, struct problem *problem) {
    struct locked_list *list = run->list;
    snapshot_free(&run->snapshot);
    chain_project(&run->chain, &run->snapshot.draft);
    return snapshot_complete(&run->snapshot, &list->database, &list->exclusions.protections,
                             &list->feeds, problem) &&
           snapshot_verify(&run->snapshot, &list->database, problem);
}

static bool derive(struct run *run, struct problem *problem) {
    struct database *database = &run->list->database;
    bool is_edited = chain_edit(&run->chain, database, &run->merged);
    buffer_free(&run->merged.edits);
    // A file that has rotted fails the verification, and is folded too.
    return (is_edited && take_snapshot(run, problem)) ||
           (chain_fold(&run->chain, database, run->merged.totals.filter_keys, run->id, problem) &&
            take_snapshot(run, problem));
}

static int64_t later_of(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static bool says_the_same(const struct manifest *a, const struct manifest *b) {
    return file_ref_equals(&a->filter.whole, &b->filter.whole) &&
           file_ref_equals(&a->index, &b->index) &&
           file_ref_equals(&a->hosts.whole, &b->hosts.whole) && a->entries == b->entries;
}

static bool write_files(struct run *run, struct manifest *manifest, struct problem *problem) {
    struct locked_list *list = run->list;
    const struct snapshot *snapshot = &run->snapshot;
    struct public_writer *writer = &run->writer;
    uint32_t bits = BUCKET_MAX_BITS;
    if (list->previous.version) {
        bits = (uint32_t)database_number(&list->database, "bucket bits");
    }
    bits = bucket_set_bits(&snapshot->buckets, bits);
    database_set_number(&list->database, "bucket bits", bits);
    return public_writer_begin(writer, list->public_folder.text, problem) &&
           bucket_set_publish(&snapshot->buckets, bits, &list->feeds, writer, &manifest->index,
                              problem) &&
           publish_with_deltas(writer, FILE_FILTER, buffer_span(&snapshot->draft.bytes),
                               manifest->version, &list->previous.filter, &manifest->filter,
                               problem) &&
           publish_with_deltas(writer, FILE_HOSTS, buffer_span(&snapshot->hosts), manifest->version,
                               &list->previous.hosts, &manifest->hosts, problem) &&
           public_writer_put(writer, FILE_NEWEST,
                             (struct span){"\x1f\x8b\x08\0\0\0\0\0\0\3\3\0\0\0\0\0\0\0\0\0", 20},
                             &manifest->newest_base, problem) &&
           publish_with_deltas(writer, FILE_HOSTS, SPAN(""), manifest->version,
                               &list->previous.newest_changes, &manifest->newest_changes,
                               problem) &&
           public_writer_sync(writer, problem);
}

static bool describe_version(struct run *run, struct problem *problem) {
    struct locked_list *list = run->list;
    const struct manifest *previous = &list->previous;
    struct manifest *manifest = &run->published->manifest;
    int64_t now = clock_now();
    int64_t latest = later_of(previous->version, database_number(&list->database, "version"));
    *manifest = (struct manifest){
        .version = later_of(now, latest + 1),
        .format = MANIFEST_FORMAT,
        .built_at = now,
        .stale_at = (run->options.keeps_stale || run->options.is_decision) && previous->version
                        ? previous->stale_at
                        : now + list->stale_after,
        .entries = run->merged.totals.entries,
        .false_hit_rate = list->false_hit_rate,
    };
    if (!list->id[0]) {
        memcpy(list->id, list->name, sizeof list->id);
    }
    memcpy(manifest->id, list->id, sizeof list->id);
    memcpy(manifest->name, list->name, sizeof list->name);
    memcpy(manifest->contact, list->contact, sizeof list->contact);
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        const struct feed_state *feed = &list->feeds.feeds[id];
        if (feed->name[0]) {
            struct manifest_feed *named = &manifest->feeds[manifest->feed_count++];
            memcpy(named->name, feed->name, sizeof named->name);
            memcpy(named->credit, feed->credit, sizeof named->credit);
        }
    }
    if (!write_files(run, manifest, problem)) {
        return false;
    }
    // When the store is ahead, public/ may be an old copy whose version clients have left behind.
    run->published->is_new_version =
        !says_the_same(manifest, previous) || latest > previous->version;
    if (!run->published->is_new_version) {
        manifest->version = previous->version;
    }
    manifest_write(&run->manifest_text, manifest, &list->key);
    bool has_memory = !run->manifest_text.failed;
    return has_memory || fail_memory(problem);
}

static bool commit(struct run *run, struct problem *problem) {
    struct locked_list *list = run->list;
    struct database *database = &list->database;
    locked_list_save_settings(list);
    database_set_number(database, "last id", run->id);
    database_set_number(database, "version", run->published->manifest.version);
    if ((list->has_new_key && !signing_key_save(list->state_folder.text, &list->key, problem)) ||
        !public_key_save(list->public_folder.text, &list->key.public, problem) ||
        !chain_prepare_commit(&run->chain, database, problem) ||
        !database_commit(database, problem)) {
        return false;
    }
    chain_save(&run->chain);
    if (!public_writer_finish(&run->writer, buffer_span(&run->manifest_text), problem)) {
        return false;
    }
    // The version is out. If this fails, old files stay a while longer.
    public_writer_sweep(&run->writer, database, clock_now() / 1000);
    database_commit(database, problem);
    return true;
}

void publish_make_room(struct locked_list *list) {
    (void)list;
}

bool publish(struct locked_list *list, struct change *change, struct publish_options options,
             struct published *published, struct problem *problem) {
    struct run *run = calloc(1, sizeof *run);
    if (!run) {
        return fail_memory(problem);
    }
    struct database *database = &list->database;
    run->list = list;
    run->options = options;
    run->published = published;
    run->id = (uint32_t)database_number(database, "last id") + 1;
    chain_init(&run->chain, list->state_folder.text,
               sieve_probe_rate(list->false_hit_rate, &list->exclusions.protections));

    claims_sort(&change->claims);
    database_restart(database,
                     claims_store_bytes(&change->claims) +
                         2 * (list->exclusions.sites.length + list->exclusions.suffixes.length));
    bool ok = merge_change(list, change,
                           (struct merge_options){run->id, true, options.preview, options.context},
                           &run->merged, problem);
    change_free(change);
    ok = ok && check_size(run, problem) &&
         (!database->is_writable ||
          (derive(run, problem) && describe_version(run, problem) && commit(run, problem)));
    published->entries = run->merged.totals.entries;
    published->suppressed = run->merged.totals.suppressed;

    published->is_folded = run->chain.is_folded;
    published->added = run->merged.added;
    published->removed = run->merged.removed;
    published->files_written = run->writer.written;
    buffer_free(&run->merged.edits);
    buffer_free(&run->manifest_text);
    chain_free(&run->chain);
    snapshot_free(&run->snapshot);
    public_writer_free(&run->writer);
    free(run);
    return ok;
}
