// The body of a Lookup request:
//
//     {"threatInfo": {"threatTypes": ["MALWARE"], "threatEntries": [{"url": "http://…"}]}}
//
// No match reads as "clean", so a request that is misspelt where it matters is refused.
#pragma once

#include "core/base/buffer.h"
#include "native/system/problem.h"

enum {
    LOOKUP_MAX_BYTES = 4 * 1024 * 1024,
    LOOKUP_MAX_URLS = 500,
};

enum threat_type {
    THREAT_SOCIAL_ENGINEERING,
    THREAT_MALWARE,
    THREAT_UNWANTED_SOFTWARE,
    THREAT_HARMFUL_APPLICATION,
    THREAT_MALICIOUS_BINARY,
    THREAT_UNSPECIFIED,
};

const char *threat_type_name(enum threat_type type);

struct lookup_request {
    unsigned threat_types; // a bit for each type asked for; never none
    const char *platform;  // the first that was asked for
    size_t url_count;
    struct {
        size_t start, length; // in `text`; empty for an entry with no URL
    } urls[LOOKUP_MAX_URLS];
    struct buffer text;
};

// Overwrites parts of `body`. The request is freed whether or not it parsed.
bool lookup_request_parse(struct lookup_request *request, struct buffer *body,
                          struct problem *problem);
void lookup_request_free(struct lookup_request *request);

static inline struct span lookup_request_url(const struct lookup_request *request, size_t index) {
    return span_first(span_from(buffer_span(&request->text), request->urls[index].start),
                      request->urls[index].length);
}
