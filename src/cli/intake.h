// Reads a build's feeds into claims, and decides which of them can be trusted this time.
#pragma once

#include "cli/report.h"
#include "feed/config.h"

// Sets the change and the list's feeds. `force` takes a feed however much it has shrunk.
bool intake_feeds(struct list *list, const struct config *config,
                  const struct feed_context *context, bool force, struct change *change,
                  struct build_report *report, struct problem *problem);
