// Reads a build's feeds into claims, and decides which of them can be trusted this time.
#pragma once

#include "build/build.h"

// Sets the change and the list's feeds.
bool intake_feeds(struct locked_list *list, const struct build_request *request,
                  const struct feed_context *context, struct change *change,
                  struct build_report *report, struct problem *problem);
