// The stored entries that cover a URL, listed or not: the answer to "why?".
#pragma once

#include "store/database.h"

typedef void (*covering_visitor)(void *context, const struct entry *entry,
                                 const struct record_value *value);

// In the order of walk.h. A text that is no URL has none.
void visit_covering(struct database *database, struct span text, covering_visitor visit,
                    void *context);

// How many listed entries lie under a host, other than the host itself.
uint64_t count_listed_under(struct database *database, const struct entry *host);
