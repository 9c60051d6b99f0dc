// Totals for Prometheus. No label comes from a request, so none can tell of a URL or a bucket.
#pragma once

#include "server/connections.h"
#include "server/live_list.h"
#include "server/lookup.h"

enum route {
    ROUTE_HASHED_FILE,
    ROUTE_MANIFEST,
    ROUTE_KEY,
    ROUTE_LOOKUP,
    ROUTE_HEALTH,
    ROUTE_METRICS,
    ROUTE_UNKNOWN,
    ROUTE_COUNT,
};

enum {
    HTTP_STATUS_END = 600
};

struct metrics {
    uint64_t requests[ROUTE_COUNT][HTTP_STATUS_END];
    uint64_t body_bytes;
    uint64_t verdicts[VERDICT_COUNT];
};

// Appends Prometheus's text format.
void metrics_append(struct buffer *out, const struct metrics *metrics, const struct live_list *list,
                    const struct connections *connections);
