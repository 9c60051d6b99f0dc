// Reads one feed into claims, counting what becomes of each record. One core reads and parses,
// while another judges and claims.
#pragma once

#include "build/config.h"
#include "build/intake/guards.h"
#include "build/intake/text_map.h"
#include "build/report.h"

struct tally_request {
    struct locked_list *list;
    struct change *change; // with the feed's terms set
    uint8_t id;
    const struct feed_config *config;
    const struct text_map *spared; // see widening.h
    const char *stored_plan;
    const struct feed_measure *last_measure;
};

// Start from {0}.
struct tally_result {
    struct feed_outcome outcome;
    struct feed_measure measure;
    struct buffer doubts; // claimed as doubted, and not yet counted: see doubts.h
};

// The problem is left in the report.
enum feed_status tally_feed(const struct tally_request *request, struct feed_copy *copy,
                            struct tally_result *result, struct feed_report *report);
