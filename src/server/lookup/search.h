// Checks a query's URLs against the list, and sorts what it finds into threat types.
#pragma once

#include "list/reader.h"
#include "server/lookup/query.h"

enum {
    VERDICT_COUNT = VERDICT_INVALID + 1,
};

// How long a client may keep an answer: as a number, and as JSON spells it. One in doubt is not
// kept.
#define CACHE_SECONDS 300
#define CACHE_DURATION "300s"
#define NO_CACHE_DURATION "0s"

// What the API has no field for.
enum remark {
    REMARK_INVALID,
    REMARK_UNCONFIRMED,
    REMARK_WIDENED,
    REMARK_COUNT,
};

// Start with only `reader` and `query` set.
struct search {
    struct reader *reader;
    const struct query *query;
    uint64_t verdicts[VERDICT_COUNT];
    struct buffer remarks[REMARK_COUNT]; // the positions of the URLs that earned each, as in "0,17"
};

struct threat {
    struct span url;
    enum threat_type type;
    const struct finding *finding;
};

typedef void (*threat_visitor)(void *context, const struct threat *threat);

// Visits one threat for each type under which the URL is reported. The API has no word for
// "unconfirmed", and silence means clean, so that too is a threat.
void search_url(struct search *search, size_t position, threat_visitor visit, void *context);

void search_free(struct search *search);
