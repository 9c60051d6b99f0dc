#include "server/lookup/query.h"

const char *threat_type_name(enum threat_type type) {
    static const char *const names[THREAT_TYPE_COUNT] = {
        [THREAT_SOCIAL_ENGINEERING] = "SOCIAL_ENGINEERING",
        [THREAT_MALWARE] = "MALWARE",
        [THREAT_UNWANTED_SOFTWARE] = "UNWANTED_SOFTWARE",
        [THREAT_HARMFUL_APPLICATION] = "POTENTIALLY_HARMFUL_APPLICATION",
        [THREAT_MALICIOUS_BINARY] = "MALICIOUS_BINARY",
    };
    return names[type];
}

bool query_add_position(struct query *query, size_t max_urls, struct problem *problem) {
    if (query->url_count == max_urls) {
        return fail(problem, "a request may hold %zu URLs at most", max_urls);
    }
    query->url_count++;
    return true;
}

bool query_set_last_url(struct query *query, struct span url, struct problem *problem) {
    size_t last = query->url_count - 1;
    query->urls[last].start = query->text.length;
    query->urls[last].length = url.length;
    buffer_append_span(&query->text, url);
    return !query->text.failed || fail_memory(problem);
}

struct span query_url(const struct query *query, size_t position) {
    struct span rest = span_from(buffer_span(&query->text), query->urls[position].start);
    return span_first(rest, query->urls[position].length);
}

void query_free(struct query *query) {
    buffer_free(&query->text);
}
