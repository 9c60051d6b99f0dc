// Settles the entries that name a known site or one of its subdomains, which takes all the feeds.
#pragma once

#include "build/report.h"

// One feed's entries in doubt are kept as text, which is also stored. `line` is 0 for an entry that
// the feed no longer names, and that `keep` retains.
void doubts_append(struct buffer *doubts, const struct entry *entry, uint64_t line);
// Takes the first off `rest`. False when there is none.
bool doubts_take(struct span *rest, struct entry *entry, uint64_t *line);

struct feed_doubts {
    uint8_t id;
    bool is_trusted;
    struct span doubts;
    struct feed_report *report;
    uint64_t digest; // becomes that of the entries which stay doubted
};

// Records each outcome in the exclusions, the claims and the reports.
bool doubts_settle(struct feed_doubts *feeds, size_t count, struct exclusions *exclusions,
                   struct claims *claims, struct problem *problem);
