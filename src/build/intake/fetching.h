// Fetches several feeds at once, so that slow hosts do not add up.
#pragma once

#include "build/config.h"
#include "feed/feed.h"

struct fetch {
    enum feed_status status;
    struct feed_copy *copy;
    struct problem problem;
};

// `fetches` has one for each of the configuration's feeds.
void fetch_feeds(const struct config *config, const struct feed_context *context,
                 struct fetch *fetches);
