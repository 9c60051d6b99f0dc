// A feed may take back its own entry further up or down: by an exception, or by an "unblock" in a
// log of actions. For each entry the weightiest ruling stands, and among equals the last.
#pragma once

#include "feed/base/reading.h"

// A log's rulings weigh as much as their time in seconds, which is less than these.
enum {
    WEIGHT_OF_EXCEPTION = INT32_MAX - 2,
    WEIGHT_OF_IMPORTANT_BLOCK,
    WEIGHT_OF_IMPORTANT_EXCEPTION,
};

enum ruling {
    RULING_BLOCK,
    RULING_CANCEL,
};

bool rulings_add(struct reading *reading, const struct feed_item *item, enum ruling ruling,
                 int64_t weight);

// After the feed's last item: tells the sink of each entry that is cancelled.
bool rulings_finish(struct reading *reading);
