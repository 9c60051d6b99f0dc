// Which of the feeds' entries a list leaves out: the guard's, and those that the operator allows.
#pragma once

#include "core/match/entry_set.h"
#include "core/match/protection.h"
#include "store/database.h"

// Start from {0}.
struct exclusions {
    struct buffer sites;    // the operator's lines for the guard, beside the built-in ones
    struct buffer suffixes; // likewise
    struct entry_set allowed;
    struct protections protections;
    struct url_parser parser;
};

// Sets the guard up, once `sites` and `suffixes` are complete.
bool exclusions_prepare(struct exclusions *exclusions, struct problem *problem);

// `add` and `remove` publish under the protections of the last build.
void exclusions_load(struct exclusions *exclusions, struct database *database);
void exclusions_save(const struct exclusions *exclusions, struct database *database);

// EXCLUSION_NONE, or why the entry is left out.
uint8_t exclusions_judge(struct exclusions *exclusions, const struct entry *entry);

void exclusions_free(struct exclusions *exclusions);
