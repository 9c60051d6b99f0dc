#include "server/lookup/v5.h"

#include <microhttpd.h>

bool v5_query_take(struct query *query, struct span name, struct span value,
                   struct problem *problem) {
    if (span_equals(name, SPAN("urls"))) {
        return query_add_position(query, V5_MAX_URLS, problem) &&
               query_set_last_url(query, value, problem);
    }
    if (span_equals(name, SPAN("alt")) || span_equals(name, SPAN("$alt"))) {
        query->wants_json = span_starts_with(value, SPAN("json"));
        if (!query->wants_json && !span_equals(value, SPAN("proto"))) {
            return fail(problem, "alt may be json or proto");
        }
    }
    return true;
}

// Overwrites the text, and the byte after it.
static struct span unescape(struct buffer *body, struct span text) {
    char *start = body->data + (text.data - body->data);
    start[text.length] = '\0';
    for (char *plus = strchr(start, '+'); plus; plus = strchr(plus, '+')) {
        *plus = ' ';
    }
    return (struct span){start, MHD_http_unescape(start)};
}

bool v5_query_take_form(struct query *query, struct buffer *body, struct problem *problem) {
    if (span_find(buffer_span(body), '\0') < body->length) {
        return fail(problem, "the form holds a zero byte; write it as %%00");
    }
    if (body->length && !buffer_reserve(body, 1)) {
        return fail_memory(problem);
    }
    for (struct span rest = buffer_span(body); rest.length;) {
        struct span value = span_take(&rest, '&');
        struct span name = span_take(&value, '=');
        if (!v5_query_take(query, unescape(body, name), unescape(body, value), problem)) {
            return false;
        }
    }
    return true;
}

bool v5_query_finish(struct query *query, struct problem *problem) {
    query->threat_types = ALL_THREAT_TYPES;
    return query->url_count || fail(problem, "give each URL as a parameter: ?urls=…&urls=…");
}
