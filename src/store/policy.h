// Which of the feeds' entries a list leaves out: the guard's, and those that the operator allows.
#pragma once

#include "core/entry_set.h"
#include "core/guard.h"
#include "store/database.h"

// Start from {0}.
struct policy {
    struct buffer sites;    // the operator's lines for the guard, beside the built-in ones
    struct buffer suffixes; // likewise
    struct entry_set allowed;
    struct guard guard;
    struct url_parser parser;
};

// Sets the guard up, once `sites` and `suffixes` are complete.
bool policy_prepare(struct policy *policy, struct problem *problem);

// `add` and `remove` publish under the protections of the last build.
void policy_load(struct policy *policy, struct database *database);
void policy_save(const struct policy *policy, struct database *database);

// EXCLUSION_NONE, or why the entry is left out.
uint8_t policy_judge(struct policy *policy, const struct entry *entry);

void policy_free(struct policy *policy);
