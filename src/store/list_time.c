#include "store/list_time.h"

#include "core/wire/bucket.h"

enum {
    SMALL_STEP_SECONDS = 60 * 60
};

static bool could_follow(int64_t earlier, int64_t clock) {
    return clock >= earlier && clock - earlier <= INT64_C(366) * SECONDS_IN_DAY;
}

struct list_time list_time_advance(struct list_time time, int64_t clock) {
    if (!time.now || could_follow(time.now, clock)) {
        return (struct list_time){.now = clock};
    }
    // A clock that has just been set right may have gone back a little.
    if (clock < time.now && time.now - clock <= SMALL_STEP_SECONDS) {
        return (struct list_time){.now = time.now};
    }
    if (!time.doubted_clock || !could_follow(time.doubted_clock, clock)) {
        return (struct list_time){.now = time.now, .doubted_clock = clock};
    }
    return clock - time.doubted_clock < SECONDS_IN_DAY ? time : (struct list_time){.now = clock};
}
