// Safe Browsing's v5 urls.search. See docs/lookup-api.md.
#pragma once

#include "server/lookup/search.h"

enum {
    V5_MAX_URLS = 50
};

// Takes one parameter, already unescaped. Unknown ones, such as `key`, are passed over.
bool v5_query_take(struct query *query, struct span name, struct span value,
                   struct problem *problem);

// Takes the parameters of "urls=…&urls=…", and overwrites them. Google's Python and Java clients
// send such a body in place of a long address.
bool v5_query_take_form(struct query *query, struct buffer *body, struct problem *problem);

// No match reads as "clean", so a query without a URL, as with a misspelt name, is refused.
bool v5_query_finish(struct query *query, struct problem *problem);

// A SearchUrlsResponse, as JSON or as a protocol buffer.
void v5_answer_append(struct buffer *out, struct search *search);
