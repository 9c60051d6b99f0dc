// Answers Safe Browsing's threatMatches.find from the list. See docs/lookup-api.md.
#pragma once

#include "list/reader.h"
#include "server/lookup_request.h"

enum {
    VERDICT_COUNT = VERDICT_INVALID + 1
};

// Start from {0}.
struct lookup_answer {
    struct buffer json;
    struct buffer invalid; // the positions of entries that are not web URLs, as in "0,17"
    uint64_t verdicts[VERDICT_COUNT];
};

void lookup_find(struct reader *reader, const struct lookup_request *request,
                 struct lookup_answer *answer);
void lookup_answer_free(struct lookup_answer *answer);
