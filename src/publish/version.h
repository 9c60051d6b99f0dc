// A version in the making, and its four parts. Each part either patches the last version's files
// with the run's edits, or is rebuilt from all the entries; both give clients the same answers.
//
// Parts run at the same time. So they leave the store alone, and each writes only its own fields of
// the manifest and the ledger.
#pragma once

#include "publish/chain.h"
#include "publish/inventory.h"
#include "publish/public_writer.h"

struct version {
    const struct locked_list *list;
    const struct manifest *previous;
    struct manifest *manifest;
    struct ledger ledger;
    struct merge_result merged;
    bool has_new_exclusions;
    struct inventory inventory; // taken before any part is rebuilt
    struct chain chain;
    struct public_writer writer;
};

struct part {
    // False when it has to be rebuilt instead. The problem is then of no interest.
    bool (*patch)(struct version *version, struct problem *problem);
    bool (*rebuild)(struct version *version, struct problem *problem);
};

extern const struct part filter_part, buckets_part, newest_part, hosts_part;

// What the deltas of a plain-text file may lead from: nothing, once names have turned private.
static inline const struct tracked_file *version_readable_past(const struct version *version,
                                                               const struct tracked_file *past) {
    static const struct tracked_file nothing;
    return version->ledger.must_purge ? &nothing : past;
}
