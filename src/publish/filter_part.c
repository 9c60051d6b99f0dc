// The filter: projected from the counting filter, with exceptions for well-known sites, and
// verified before anyone gets it.
#include "publish/delta_writer.h"
#include "publish/verification.h"
#include "publish/version.h"
#include "sites/known_sites.h"

// A filter whose bits give more than this many times the promised rate is not published.
static const double most_excess = 1.5;

struct filter_work {
    struct version *version;
    struct sieve_draft draft;
    struct buffer known_hosts; // their keys
    struct buffer previous;    // the last version's file, when patching
    struct buffer text;
    bool is_crowded;
};

static struct filter_work begin_work(struct version *version) {
    struct filter_work work = {.version = version};
    struct known_walk walk = known_sites_walk();
    for (uint64_t hash; known_sites_next_hash(&walk, &hash);) {
        buffer_append(&work.known_hosts, &hash, sizeof hash);
    }
    return work;
}

static void end_work(struct filter_work *work) {
    sieve_draft_free(&work->draft);
    buffer_free(&work->known_hosts);
    buffer_free(&work->previous);
    buffer_free(&work->text);
}

static void admit(struct filter_work *work, struct record_walk walk) {
    struct entry entry;
    for (const struct record *record; (record = record_walk_next(&walk));) {
        if (record->value.flags & RECORD_IN_FILTER && record_entry(record, &work->text, &entry)) {
            sieve_draft_admit(&work->draft, &entry);
        }
    }
}

static bool check_rate(struct filter_work *work, struct problem *problem) {
    struct version *version = work->version;
    double promised = version->list->false_hit_rate;
    double rate = promised * sieve_draft_probe_rate(&work->draft) / version->chain.probe_rate;
    version->manifest->measured_false_hit_rate = rate < 1 ? rate : 1;
    work->is_crowded = rate > promised * most_excess;
    return !work->is_crowded ||
           fail(problem,
                "the entries would make %.2g%% of ordinary URLs false hits, as if chosen for their "
                "hashes, so the list is unchanged; leave out the feed that brought them",
                rate * 100);
}

// `earlier` is the filter that has admitted the entries which `walk` leaves out, if there are any.
static bool make_draft(struct filter_work *work, struct record_walk walk,
                       const struct sieve *earlier, struct problem *problem) {
    struct sieve_draft *draft = &work->draft;
    sieve_draft_free(draft);
    *draft = (struct sieve_draft){0};
    chain_project(&work->version->chain, draft);
    if (draft->bytes.failed || work->known_hosts.failed) {
        return fail_memory(problem);
    }
    if (!check_rate(work, problem)) {
        return false;
    }
    sieve_draft_except(draft, &work->version->list->exclusions.protections,
                       BUFFER_ITEMS(&work->known_hosts, uint64_t),
                       BUFFER_COUNT(&work->known_hosts, uint64_t));
    if (earlier) {
        sieve_draft_admit_as(draft, earlier);
    }
    admit(work, walk);
    return (sieve_draft_seal(draft) || fail_memory(problem)) &&
           verify_filter(buffer_span(&draft->bytes), &walk, problem);
}

static bool publish_draft(struct filter_work *work, struct problem *problem) {
    struct version *version = work->version;
    struct tracked_update update = {
        .kind = FILE_FILTER,
        .contents = buffer_span(&work->draft.bytes),
        .version = version->manifest->version,
        .previous = &version->previous->filter,
        .previous_contents = {work->previous.data, work->previous.length},
    };
    return publish_with_deltas(&version->writer, update, &version->manifest->filter, problem);
}

// The file's own checksum vouches for it, and is many times quicker than its SHA-256.
static bool open_previous(struct filter_work *work, struct sieve *sieve, struct problem *problem) {
    const struct file_ref *ref = &work->version->previous->filter.whole;
    struct path path =
        path_join(work->version->writer.folder, public_file_name(FILE_FILTER, ref->sha256).text);
    return file_read(path.text, ref->size, &work->previous, problem) &&
           sieve_read(sieve, buffer_span(&work->previous), false) == SIEVE_OK;
}

static bool patch_filter(struct version *version, struct problem *problem) {
    if (!version->chain.is_edited || version->has_new_exclusions) {
        return false;
    }
    if (!version->merged.edits.length) {
        version->manifest->filter = version->previous->filter;
        version->manifest->measured_false_hit_rate = version->previous->measured_false_hit_rate;
        return true;
    }
    struct filter_work work = begin_work(version);
    struct record_walk edited = {.edits = buffer_span(&version->merged.edits)};
    struct sieve earlier;
    bool ok = open_previous(&work, &earlier, problem) &&
              make_draft(&work, edited, &earlier, problem) && publish_draft(&work, problem);
    end_work(&work);
    return ok;
}

static bool fold(struct filter_work *work, struct record_walk all, bool hardens,
                 struct problem *problem) {
    // Hashing first and adding afterwards lets the adds' cache misses overlap.
    struct buffer keys = {0};
    struct record_walk walk = all;
    for (const struct record *record; (record = record_walk_next(&walk));) {
        chain_append_keys(&keys, record, &work->text);
    }
    bool ok = chain_fold(&work->version->chain, &work->version->ledger, &keys, hardens, problem);
    buffer_free(&keys);
    return ok && make_draft(work, all, NULL, problem);
}

static bool rebuild_filter(struct version *version, struct problem *problem) {
    struct filter_work work = begin_work(version);
    struct record_walk all = {.inventory = &version->inventory,
                              .end = inventory_count(&version->inventory)};
    bool is_drafted = (version->chain.is_edited && make_draft(&work, all, NULL, problem)) ||
                      fold(&work, all, false, problem) ||
                      (work.is_crowded && fold(&work, all, true, problem));
    bool ok = is_drafted && publish_draft(&work, problem);
    end_work(&work);
    return ok;
}

const struct part filter_part = {patch_filter, rebuild_filter};
