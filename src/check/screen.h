// Sets aside the lines of a log whose links the filters rule out, on all processors. Few are left.
#pragma once

#include "check/line_splitter.h"
#include "check/list_set.h"

struct screened_line {
    struct stream_line line;
    bool is_suspect;
};

// Sets `is_suspect` of each.
void screen_lines(const struct list_set *lists, bool wants_addresses, struct screened_line *lines,
                  size_t count);
