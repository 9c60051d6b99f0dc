// What the survey in columns.c learns, for column_choice.c.
#pragma once

#include "feed/guess/columns.h"

enum {
    MAX_NAME_BYTES = 64,
    MAX_EXAMPLE_BYTES = 60,
};

struct column {
    char name[MAX_NAME_BYTES], parent[MAX_NAME_BYTES];
    struct place place; // points at the two above
    enum role role;
    enum use use;

    // How many surveyed values there were, hashes aside, and of which kinds.
    size_t hashes, values, entries, urls, paths, addresses, defanged, dates, types, labels;
    unsigned date_orders;
    bool has_many_hosts;
    char example[MAX_EXAMPLE_BYTES + 1];
    uint64_t example_line;

    // Its entry in the record being surveyed.
    size_t record, host_length, length;
    char entry[ENTRY_MAX_HOST_BYTES + 1];

    // For each other column: the records where both have an entry, and where this one's only
    // repeats the other's or its host.
    uint32_t beside[MAX_COLUMNS], repeats[MAX_COLUMNS];
};

struct columns {
    struct reading *reading;
    size_t count, last_found, records;
    bool is_chosen;
    struct column all[MAX_COLUMNS + 1]; // the last stands in for each that does not fit
};

static inline bool is_most(size_t part, size_t whole) {
    return part > 0 && part * 2 >= whole;
}

// Whether the two differ at most in their parent.
bool place_is_like(const struct place *a, const struct place *b);

// A column that the sample did not show goes by its name, and by its likeness to those chosen.
enum use columns_use_of_late(const struct columns *columns, const struct column *column);
