// The scalable counting filter beside the store. Its stages, projected to bits, are what clients
// download. Folding rebuilds it from the store as one stage, which costs each client a whole
// filter.
#pragma once

#include "core/match/sieve_draft.h"
#include "publish/ledger.h"
#include "store/merge.h"
#include "urlsieve.h"

struct chain {
    struct path path;
    double probe_rate;
    urlsieve_scalable *filter;
    bool is_edited; // by `chain_edit`, with success
    bool is_folded; // and so in memory until `chain_save`
    // Made for a far lower rate, with each key's bits anywhere in it. That is larger and slower,
    // but entries that were chosen for their hashes cannot crowd it.
    bool is_hardened;
};

void chain_init(struct chain *chain, const char *state_folder, double probe_rate);

// Appends the record's keys in the filter to a buffer of uint64_t. `text` is for scratch.
void chain_append_keys(struct buffer *keys, const struct record *record, struct buffer *text);

// Applies the edits to the file, unless it must be folded instead: it is missing, torn or out of
// step with the store, or would outgrow a fresh one by half.
void chain_edit(struct chain *chain, const struct ledger *ledger,
                const struct merge_result *merged);

bool chain_fold(struct chain *chain, struct ledger *ledger, const struct buffer *keys, bool hardens,
                struct problem *problem);

void chain_project(const struct chain *chain, struct sieve_draft *draft);

// The store's commit comes between these two. A stop anywhere leaves a file that is in step with
// the store, or one that `chain_edit` turns down.
bool chain_prepare_commit(struct chain *chain, struct ledger *ledger, struct problem *problem);
void chain_save(const struct chain *chain);

void chain_free(struct chain *chain);
