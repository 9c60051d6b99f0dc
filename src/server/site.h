// All that a server knows between requests.
#pragma once

#include "server/builder.h"
#include "server/connections.h"
#include "server/live_list.h"
#include "server/lookup/search.h"

enum route {
    ROUTE_HASHED_FILE,
    ROUTE_MANIFEST,
    ROUTE_KEY,
    ROUTE_PAGE,
    ROUTE_LOOKUP_V4,
    ROUTE_LOOKUP_V5,
    ROUTE_HEALTH,
    ROUTE_METRICS,
    ROUTE_UNKNOWN,
    ROUTE_COUNT,
};

enum {
    HTTP_STATUS_END = 600
};

struct traffic {
    uint64_t requests[ROUTE_COUNT][HTTP_STATUS_END];
    uint64_t body_bytes;
    uint64_t verdicts[VERDICT_COUNT];
};

struct site {
    struct live_list list;
    struct builder builder;
    struct connections connections;
    struct traffic traffic;
};
