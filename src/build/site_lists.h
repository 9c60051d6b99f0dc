// Reads a build's --protect, --allow and --suffixes lists into the list's policy.
#pragma once

#include "build/config.h"
#include "store/exclusions.h"

// Unlike a feed, one that cannot be read stops the build: going on could block good sites.
bool site_lists_load(struct exclusions *exclusions, const struct config *config,
                     const struct feed_context *context, warning_function warn,
                     struct problem *problem);

// Says which allowed sites a broader entry still covers.
void site_lists_warn_of_overruled(struct exclusions *exclusions, struct database *database,
                                  warning_function warn);
