// Settles the entries that name a known site or one of its subdomains, which takes all the feeds.
#pragma once

#include "build/report.h"

// In place of a line's number, for an entry that `keep` retains. It is not reported.
#define KEPT_LINE UINT64_MAX

struct doubt {
    struct entry entry;
    struct span site; // as in `struct assessment`; the end of the entry
    uint64_t line;
};

// One feed's doubts are held as bytes, which are also stored.
void doubts_append(struct buffer *doubts, const struct doubt *doubt);
// Takes the first off `rest`. False when there is none.
bool doubts_take(struct span *rest, struct doubt *doubt);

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
