// Safe Browsing's v4 threatMatches.find. See docs/lookup-api.md.
#pragma once

#include "server/lookup/search.h"

// Reads a request's body, and overwrites parts of it:
//
//     {"threatInfo": {"threatTypes": ["MALWARE"], "threatEntries": [{"url": "http://…"}]}}
//
// No match reads as "clean", so a request that is misspelt where it matters is refused.
bool v4_query_parse(struct query *query, struct buffer *body, struct problem *problem);

void v4_answer_append(struct buffer *out, struct search *search);
