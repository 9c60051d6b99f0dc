// An HTTP server for one list, on one thread. See docs/hosting.md and docs/lookup-api.md.
//
//     listener -> connections -> routes -> public_files   the page, buckets, filters, deltas
//                                       -> live_list      the manifest of the newest version
//                                       -> lookup/        Safe Browsing's Lookup API
//                                       -> health, metrics
//     builder  -> the next version, on disk
#pragma once

#include "native/system/problem.h"

#include <signal.h>
#include <stdint.h>

struct server_options {
    const char *list;
    const char *listen; // "HOST:PORT"
    const char *url;    // the public address, or NULL

    // The command line of the builds, or NULL. With it, the list need not be there yet.
    const char *const *build_arguments;
    int64_t build_every_ms;

    // Hears the list's link once there is one, and again if its key changes.
    bool (*announce)(const char *link, struct problem *problem);
    warning_function warn;
};

// Serves until `stop` is set, then gives the requests under way a few seconds to end.
// The caller ignores SIGPIPE.
bool server_run(const struct server_options *options, const volatile sig_atomic_t *stop,
                struct problem *problem);
