#include "publish/chain.h"

#include "core/bloom/scalable.h"
#include "core/bloom/sizing.h"

#include <errno.h>
#include <unistd.h>

// Two later stages, of a twelfth and a sixth of the first, hold eleven days of a feed that gains
// 2.2% a day.
enum {
    SMALLEST_BASE = 1000,
    SECOND_STAGE_DIVISOR = 12,
    MOST_STAGES = 3
};
static const double most_growth = 1.45;

void chain_init(struct chain *chain, const char *state_folder, double probe_rate) {
    *chain = (struct chain){.path = path_join(state_folder, "counting.filter"),
                            .probe_rate = probe_rate};
}

static uint64_t base_capacity(uint64_t keys) {
    return keys > SMALLEST_BASE ? keys : SMALLEST_BASE;
}

static bool is_compact(const struct chain *chain, uint64_t keys) {
    uint32_t stage_count = urlsieve_scalable_stage_count(chain->filter);
    uint64_t bits = 0;
    for (uint32_t i = 0; i < stage_count; i++) {
        bits += chain->filter->stages[i]->shape.bits;
    }
    struct shape fresh;
    return stage_count <= MOST_STAGES &&
           sizing_choose(base_capacity(keys), chain->probe_rate * SIEVE_BASE_SHARE, &fresh) &&
           (double)bits <= (double)fresh.bits * most_growth;
}

// The record's keys in the filter, in `keys`. Returns how many.
static size_t keys_of(const struct record *record, struct buffer *text, uint64_t keys[2]) {
    struct entry entry;
    if (!(record->value.flags & RECORD_IN_FILTER) || !record_entry(record, text, &entry)) {
        return 0;
    }
    return sieve_keys_of(&entry, record->value.flags & RECORD_HOLDS_MARKER, keys);
}

static bool is_moved(const struct record_edit *edit) {
    return (edit->before.value.flags ^ edit->after.value.flags) & RECORD_PLACEMENT;
}

// Takes out the keys that the moved records had, or puts in those that they have now.
static bool apply_edits(struct chain *chain, struct span edits, bool adds, uint64_t base_run) {
    struct buffer text = {0};
    bool ok = true;
    for (struct record_edit edit; ok && record_edit_take(&edits, &edit);) {
        const struct record *record = adds ? &edit.after : &edit.before;
        uint64_t id = record->value.run > base_run ? record->value.run : base_run;
        uint64_t keys[2];
        size_t count = is_moved(&edit) ? keys_of(record, &text, keys) : 0;
        for (size_t i = 0; ok && i < count; i++) {
            urlsieve_status status = adds ? scalable_add_hash(chain->filter, keys[i], id)
                                          : scalable_remove_hash(chain->filter, keys[i], id);
            ok = status == URLSIEVE_OK &&
                 urlsieve_scalable_stage_count(chain->filter) <= MOST_STAGES;
        }
    }
    ok = ok && !text.failed;
    buffer_free(&text);
    return ok;
}

bool chain_edit(struct chain *chain, struct database *database, const struct merge_result *merged) {
    uint64_t base_run = (uint64_t)database_number(database, "base id");
    // Removals go first, to make room.
    return merged->has_all_edits &&
           urlsieve_scalable_open(chain->path.text, URLSIEVE_WRITE, &chain->filter) ==
               URLSIEVE_OK &&
           urlsieve_scalable_sequence(chain->filter) ==
               (uint64_t)database_number(database, "filter sequence") &&
           chain->filter->head->error_rate == chain->probe_rate &&
           apply_edits(chain, buffer_span(&merged->edits), false, base_run) &&
           apply_edits(chain, buffer_span(&merged->edits), true, base_run) &&
           is_compact(chain, merged->totals.filter_keys);
}

// Hashing first and adding afterwards lets the adds' cache misses overlap.
static void collect_keys(struct database *database, struct buffer *keys) {
    struct record_scan scan = scan_begin(database, false);
    struct buffer text = {0};
    for (struct record record; scan_next(&scan, &record);) {
        uint64_t hashes[2];
        buffer_append(keys, hashes, keys_of(&record, &text, hashes) * sizeof *hashes);
    }
    scan_end(&scan);
    keys->failed |= text.failed;
    buffer_free(&text);
}

bool chain_fold(struct chain *chain, struct database *database, uint64_t keys, uint32_t id,
                struct problem *problem) {
    chain_free(chain);
    chain->is_folded = true;
    const urlsieve_scalable_options options = {
        .capacity = base_capacity(keys),
        .error_rate = chain->probe_rate,
        .first_share = SIEVE_BASE_SHARE,
        .second_capacity = base_capacity(keys) / SECOND_STAGE_DIVISOR,
        .growth = 2,
        .tightening = 0.5,
        // Apart from every earlier base's, so that an old file cannot pass for this one.
        .sequence = (uint64_t)id << 32,
    };
    struct buffer hashes = {0};
    collect_keys(database, &hashes);
    urlsieve_status status =
        hashes.failed ? URLSIEVE_NO_MEMORY : urlsieve_scalable_new(&options, &chain->filter);
    if (status == URLSIEVE_OK) {
        status = scalable_add_hashes(chain->filter, BUFFER_ITEMS(&hashes, uint64_t),
                                     BUFFER_COUNT(&hashes, uint64_t), id);
    }
    buffer_free(&hashes);
    database_set_number(database, "base id", id);
    return status == URLSIEVE_OK ||
           fail(problem, "cannot build the filter: %s", urlsieve_status_text(status));
}

void chain_project(const struct chain *chain, struct sieve_draft *draft) {
    for (uint32_t i = 0; i < urlsieve_scalable_stage_count(chain->filter); i++) {
        const struct stage *stage = chain->filter->stages[i];
        uint8_t *bits = sieve_draft_add_stage(draft, &stage->shape);
        if (bits) {
            counters_project(&stage->shape, stage->counters, bits);
        }
    }
}

bool chain_prepare_commit(struct chain *chain, struct database *database, struct problem *problem) {
    database_set_number(database, "filter sequence",
                        (int64_t)urlsieve_scalable_sequence(chain->filter));
    bool ok = chain->is_folded ? unlink(chain->path.text) == 0 || errno == ENOENT
                               : urlsieve_scalable_sync(chain->filter) == URLSIEVE_OK;
    return ok || fail_errno(problem, "write", chain->path.text);
}

void chain_save(const struct chain *chain) {
    // If this fails there is no file, and the next run folds again.
    if (chain->is_folded) {
        urlsieve_scalable_save(chain->filter, chain->path.text);
    }
}

void chain_free(struct chain *chain) {
    urlsieve_scalable_free(chain->filter);
    chain->filter = NULL;
}
