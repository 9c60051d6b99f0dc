// What a client asks, in either version of the API.
#pragma once

#include "core/base/buffer.h"
#include "native/system/problem.h"

enum {
    QUERY_MAX_URLS = 500
};

// In the order in which an entry of no known kind takes them.
enum threat_type {
    THREAT_SOCIAL_ENGINEERING,
    THREAT_MALWARE,
    THREAT_UNWANTED_SOFTWARE,
    THREAT_HARMFUL_APPLICATION,
    THREAT_MALICIOUS_BINARY,
    THREAT_TYPE_COUNT,
};

// A set of threat types has a bit for each.
enum {
    ALL_THREAT_TYPES = (1 << THREAT_TYPE_COUNT) - 1
};

const char *threat_type_name(enum threat_type type);

// Start from {0}.
struct query {
    unsigned threat_types;
    const char *platform; // in v4, the first that was asked for
    bool wants_json;      // or else a protocol buffer
    size_t url_count;
    struct {
        size_t start, length; // in `text`; empty for an entry with no URL
    } urls[QUERY_MAX_URLS];
    struct buffer text;
};

// Makes room for one more URL, which stays empty until it is set.
bool query_add_position(struct query *query, size_t max_urls, struct problem *problem);
bool query_set_last_url(struct query *query, struct span url, struct problem *problem);
struct span query_url(const struct query *query, size_t position);
void query_free(struct query *query);
