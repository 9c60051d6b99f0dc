// The time by which a list dates and ages things. A clock that is wrong for a few builds must not
// expire everything, or date it all years back, so this time stands still while the clock is behind
// it or over a year ahead, until that clock has run on for a day.
#pragma once

#include <stdint.h>

// Seconds since 1970. Stored as it is; all zero for a new list.
struct list_time {
    int64_t now;
    int64_t doubted_clock; // the first reading of a clock that is not believed yet
};

struct list_time list_time_advance(struct list_time time, int64_t clock);
