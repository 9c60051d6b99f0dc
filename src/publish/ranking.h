// Which entries are the newest, and which may be published as plain text.
#pragma once

#include "store/feed_table.h"

enum plain_kind {
    PLAIN_NOT, // it stays a hash
    PLAIN_HOST,
    PLAIN_PATH,
};

enum plain_kind plain_kind_of(const struct record_value *value, const struct entry *entry,
                              const struct feed_table *feeds);

// The newer, the higher.
uint64_t rank_of(const struct record_value *value);

// Where a number of the highest ranks end.
struct cut {
    uint64_t floor;
    size_t ties; // how many more of exactly that rank are in
};

// The cut that admits `wanted` of the ranks, or all with a floor of 0. Empties `ranks`, a buffer of
// uint64_t.
struct cut cut_at(struct buffer *ranks, size_t wanted);

static inline bool cut_admits(struct cut *cut, uint64_t rank) {
    if (rank == cut->floor && cut->ties) {
        cut->ties--;
        return true;
    }
    return rank > cut->floor;
}
