// Reads a build's --protect, --allow and --suffixes lists into the list's exclusions.
#pragma once

#include "build/build.h"

// One that cannot be read, and has no good copy, stops the build: going on could block good sites.
bool site_lists_load(struct locked_list *list, const struct build_request *request,
                     const struct feed_context *context, struct build_report *report,
                     struct problem *problem);

// Says which allowed sites a broader entry still covers.
void site_lists_warn_of_overruled(struct exclusions *exclusions, struct database *database,
                                  warning_function warn);
