// Publishes a file that clients keep current, with the deltas that lead to it.
#pragma once

#include "list/manifest.h"
#include "publish/public_writer.h"

// `kind` is FILE_FILTER or FILE_HOSTS. `previous` is all zero for a new list. Deltas that cannot be
// carried forward are left out, and their clients take the whole file.
bool publish_with_deltas(struct public_writer *writer, enum public_kind kind, struct span contents,
                         int64_t version, const struct tracked_file *previous,
                         struct tracked_file *next, struct problem *problem);
