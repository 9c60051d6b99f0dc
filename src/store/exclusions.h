// Why a list leaves out some of its feeds' entries: they are allowed, protected or doubted.
#pragma once

#include "core/match/entry_set.h"
#include "core/match/protection.h"
#include "store/database.h"

// Start from {0}.
struct exclusions {
    struct buffer sites;    // the operator's protections, beside the built-in ones
    struct buffer suffixes; // likewise
    struct entry_set allowed;
    struct text_set doubts; // the entries in doubt that a build has settled, each with an exclusion
    uint64_t seed;          // for `doubts`; secret, so that a feed cannot crowd one part of it
    struct protections protections;
    struct url_parser parser;
};

// Sets the protections up, once `sites` and `suffixes` are complete.
bool exclusions_prepare(struct exclusions *exclusions, struct problem *problem);

// `add` and `remove` publish under the protections of the last build.
void exclusions_load(struct exclusions *exclusions, struct database *database);
void exclusions_save(const struct exclusions *exclusions, struct database *database);

// Changes with the protections, the allowed sites and the known sites.
uint64_t exclusions_digest(const struct exclusions *exclusions);

// What to list for an entry. Where one for any victim's address would cover a page that everyone
// uses, that is the URL as it was reported.
struct entry exclusions_narrow(struct exclusions *exclusions, const struct entry *entry);

// What the entry alone says. With EXCLUSION_DOUBTED, all the feeds together have the last word.
struct assessment {
    uint8_t exclusion;
    struct span site; // for a doubted subdomain, the known site that it lies under
};

struct assessment exclusions_assess(struct exclusions *exclusions, const struct entry *entry);

// Records that last word, which a subdomain that is cleared does not need. False when out of
// memory.
bool exclusions_settle(struct exclusions *exclusions, const struct entry *entry, bool is_doubted);

// EXCLUSION_NONE, or why the entry is left out.
uint8_t exclusions_judge(struct exclusions *exclusions, const struct entry *entry);

void exclusions_free(struct exclusions *exclusions);
