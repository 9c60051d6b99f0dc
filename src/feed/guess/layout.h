// Finds how a table is laid out: its separator, and its header below any titles or in a comment.
#pragma once

#include "feed/base/input.h"

enum {
    LAYOUT_ROWS = 200 // how many rows are looked at
};

struct layout {
    char separator;
    size_t width;         // of most rows
    uint64_t header_line; // or 0
    bool names_addresses; // the header has a name such as "url" above URLs or hosts
    bool is_stored;       // the stored plan's separator still divides the rows

    // Of the sample's rows from the first that holds a URL or host:
    size_t rows;
    size_t full_rows;      // have such a cell, and the usual width of two or more
    size_t plain_rows;     // are plainly cells, and not a URL with separators in it
    size_t tagged_rows;    // start with a tag or number such as "#12"
    size_t named_rows;     // could be a URL, but end in what looks like a name
    size_t parameter_rows; // have a "?" or "=", after which URLs often hold separators
};

// With the separator that the source or the stored plan gives, or else the one that fits best.
struct layout layout_find(const struct input *input);
