// Reads a build's --protect, --allow and --suffixes lists into the list's policy.
#pragma once

#include "feed/config.h"
#include "store/policy.h"

// Unlike a feed, one that cannot be read stops the build: going on could block good sites.
bool protections_load(struct policy *policy, const struct config *config,
                      const struct feed_context *context, struct problem *problem);

// Says which allowed sites a broader entry still covers.
void protections_say_overruled(struct policy *policy, struct database *database);
