// Runs `urlsieve build` on a timer. Each build is a process of its own, so that one which fails,
// crashes or hangs cannot disturb serving.
#pragma once

#include "native/system/problem.h"

#include <stdint.h>
#include <sys/types.h>

enum build_end {
    BUILD_OK,
    BUILD_PARTIAL, // published, but a feed was not taken
    BUILD_FAILED,
    BUILD_CRASHED, // or was killed for taking too long
    BUILD_END_COUNT,
};

const char *build_end_name(enum build_end end);

// Start with only the first three set. Without `arguments` it never builds.
struct builder {
    const char *const *arguments; // the build's command line, up to a NULL
    int64_t every_ms;
    warning_function warn;

    pid_t process; // 0 between builds
    int64_t started_at, due_at;

    uint64_t ends[BUILD_END_COUNT];
    unsigned failures; // builds that have published nothing since one last did
    enum build_end last_end;
    int64_t last_ended_at; // milliseconds since 1970, or 0 before the first end
};

// Notes a build's end, and starts the next when it is due. Never waits.
void builder_tick(struct builder *builder);

// Ends the build under way, which leaves the list at its last version.
void builder_stop(struct builder *builder);
