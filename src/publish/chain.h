// The scalable counting filter beside the store. Its stages, projected to bits, are what clients
// download. Folding rebuilds it from the store as one stage, which costs each client a whole
// filter.
#pragma once

#include "core/match/sieve_draft.h"
#include "store/merge.h"
#include "urlsieve.h"

struct chain {
    struct path path;
    double probe_rate;
    urlsieve_scalable *filter;
    bool is_folded; // and so in memory until `chain_save`
};

void chain_init(struct chain *chain, const char *state_folder, double probe_rate);

// Applies the edits to the file. False when it must be folded instead: it is missing, torn or out
// of step with the store, or would outgrow a fresh one by half.
bool chain_edit(struct chain *chain, struct database *database, const struct merge_result *merged);

// All keys take `id`.
bool chain_fold(struct chain *chain, struct database *database, uint64_t keys, uint32_t id,
                struct problem *problem);

void chain_project(const struct chain *chain, struct sieve_draft *draft);

// The store's commit comes between these two. A stop anywhere leaves a file that is in step with
// the store, or one that `chain_edit` turns down.
bool chain_prepare_commit(struct chain *chain, struct database *database, struct problem *problem);
void chain_save(const struct chain *chain);

void chain_free(struct chain *chain);
