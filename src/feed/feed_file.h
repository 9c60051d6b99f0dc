// Reads the files of a feed: itself, or the members of an archive. Each gets a plan, which its
// format's reader then follows.
#pragma once

#include "feed/base/reading.h"
#include "feed/feed.h"

// Whether the parts of a plan that the source gives are valid.
bool feed_file_check_options(const struct feed_source *source, struct problem *problem);

bool feed_file_read_all(struct reading *reading, int descriptor, const char *stored_plan,
                        struct feed_outcome *outcome);
