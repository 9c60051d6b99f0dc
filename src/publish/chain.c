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

static double hardened_rate(const struct chain *chain) {
    double lower = chain->probe_rate / 16;
    return lower < SIZING_LOWEST_BLOCKED_RATE ? lower : SIZING_LOWEST_BLOCKED_RATE;
}

static double rate_of(const struct chain *chain) {
    return chain->is_hardened ? hardened_rate(chain) : chain->probe_rate;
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
           sizing_choose(base_capacity(keys), rate_of(chain) * SIEVE_BASE_SHARE, &fresh) &&
           (double)bits <= (double)fresh.bits * most_growth;
}

void chain_append_keys(struct buffer *keys, const struct record *record, struct buffer *text) {
    struct entry entry;
    if (record->value.flags & RECORD_IN_FILTER && record_entry(record, text, &entry)) {
        uint64_t own[2];
        size_t count = sieve_keys_of(&entry, record->value.flags & RECORD_HOLDS_MARKER, own);
        buffer_append(keys, own, count * sizeof *own);
    }
    keys->failed |= text->failed;
}

static bool is_moved(const struct record_edit *edit) {
    return (edit->before.value.flags ^ edit->after.value.flags) & RECORD_PLACEMENT;
}

// Takes out the keys that the moved records had, or puts in those that they have now.
static bool apply_edits(struct chain *chain, struct span edits, bool adds, uint64_t base_run) {
    struct buffer text = {0};
    struct buffer keys = {0};
    bool ok = true;
    for (struct record_edit edit; ok && record_edit_take(&edits, &edit);) {
        const struct record *record = adds ? &edit.after : &edit.before;
        uint64_t id = record->value.run > base_run ? record->value.run : base_run;
        keys.length = 0;
        if (is_moved(&edit)) {
            chain_append_keys(&keys, record, &text);
        }
        for (size_t i = 0; ok && i < BUFFER_COUNT(&keys, uint64_t); i++) {
            uint64_t key = BUFFER_ITEMS(&keys, uint64_t)[i];
            urlsieve_status status = adds ? scalable_add_hash(chain->filter, key, id)
                                          : scalable_remove_hash(chain->filter, key, id);
            ok = status == URLSIEVE_OK &&
                 urlsieve_scalable_stage_count(chain->filter) <= MOST_STAGES;
        }
    }
    ok = ok && !keys.failed;
    buffer_free(&text);
    buffer_free(&keys);
    return ok;
}

void chain_edit(struct chain *chain, const struct ledger *ledger,
                const struct merge_result *merged) {
    if (!merged->has_all_edits ||
        urlsieve_scalable_open(chain->path.text, URLSIEVE_WRITE, &chain->filter) != URLSIEVE_OK) {
        return;
    }
    double rate = chain->filter->head->error_rate;
    chain->is_hardened = rate == hardened_rate(chain);
    // One that is a little stricter than it need be is not worth a fold.
    bool has_right_rate = rate <= rate_of(chain) && rate >= rate_of(chain) * 0.75;
    struct span edits = buffer_span(&merged->edits);
    // Removals go first, to make room.
    chain->is_edited =
        urlsieve_scalable_sequence(chain->filter) == (uint64_t)ledger->filter_sequence &&
        has_right_rate && apply_edits(chain, edits, false, (uint64_t)ledger->base_run) &&
        apply_edits(chain, edits, true, (uint64_t)ledger->base_run) &&
        is_compact(chain, merged->totals.filter_keys);
}

bool chain_fold(struct chain *chain, struct ledger *ledger, const struct buffer *keys, bool hardens,
                struct problem *problem) {
    chain_free(chain);
    chain->is_folded = true;
    chain->is_hardened = hardens;
    ledger->base_run = ledger->run;
    size_t count = BUFFER_COUNT(keys, uint64_t);
    const urlsieve_scalable_options options = {
        .capacity = base_capacity(count),
        .error_rate = rate_of(chain),
        .first_share = SIEVE_BASE_SHARE,
        .second_capacity = base_capacity(count) / SECOND_STAGE_DIVISOR,
        .growth = 2,
        .tightening = 0.5,
        // Apart from every earlier base's, so that an old file cannot pass for this one.
        .sequence = (uint64_t)ledger->run << 32,
    };
    urlsieve_status status =
        keys->failed ? URLSIEVE_NO_MEMORY : urlsieve_scalable_new(&options, &chain->filter);
    if (status == URLSIEVE_OK) {
        status = scalable_add_hashes(chain->filter, BUFFER_ITEMS(keys, uint64_t), count,
                                     (uint64_t)ledger->run);
    }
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

bool chain_prepare_commit(struct chain *chain, struct ledger *ledger, struct problem *problem) {
    ledger->filter_sequence = (int64_t)urlsieve_scalable_sequence(chain->filter);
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
