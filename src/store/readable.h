// Which entries may leave the store as plain text.
#pragma once

#include "store/feed_table.h"

static inline bool source_is_readable(const struct source *source, const struct feed_table *feeds) {
    return source->feed <= MAX_FEEDS && !feeds->feeds[source->feed].is_private &&
           !(source->flags & SOURCE_PRIVATE);
}

// One source that allows it is enough.
static inline bool record_is_readable(const struct record_value *value,
                                      const struct feed_table *feeds) {
    for (size_t i = 0; i < value->source_count; i++) {
        if (source_is_readable(&value->sources[i], feeds)) {
            return true;
        }
    }
    return false;
}
