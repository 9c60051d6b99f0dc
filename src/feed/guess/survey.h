// Counts what the columns hold in a sample's rows.
#pragma once

#include "feed/formats/columns.h"

enum {
    EXAMPLE_BYTES = 60
};

struct tally {
    struct column *column;
    // How many values there were, hashes aside, and of which kinds.
    size_t hashes, values, entries, urls, paths, addresses, defanged, dates, types, labels;
    bool has_many_hosts;
    char example[EXAMPLE_BYTES + 1];
    uint64_t example_line;

    // Its entry in the row being surveyed.
    size_t row, host_length, length;
    char entry[ENTRY_MAX_HOST_BYTES + 1];

    // For each other column: the rows where both have an entry, and where this one's only repeats
    // the other's or its host.
    uint32_t beside[MAX_COLUMNS], repeats[MAX_COLUMNS];
};

// Start from zeros and `columns`.
struct survey {
    struct columns *columns;
    size_t rows;
    struct tally all[MAX_COLUMNS];
};

// A `feed_row_function` whose context is the survey.
bool survey_row(void *context, const struct feed_row *row);

static inline bool is_most(size_t part, size_t whole) {
    return part > 0 && part * 2 >= whole;
}
