// An HTTP server for one list, on one thread. See docs/hosting.md and docs/lookup-api.md.
//
//     listener -> connections -> routes -> public_files   buckets, filters, deltas
//                                       -> live_list      the manifest of the newest version
//                                       -> lookup         Safe Browsing's Lookup API
//                                       -> metrics
#pragma once

#include "native/system/problem.h"

#include <signal.h>

struct server;

// Opens the list and listens on "HOST:PORT". `warn` hears of a later version that does not open.
struct server *server_open(const char *list, const char *address,
                           void (*warn)(const struct problem *), struct problem *problem);
void server_close(struct server *server);

// "http://HOST:PORT/#key=KEY"
const char *server_link(const struct server *server);

// Serves until `stop` is set, then gives the requests under way a few seconds to end.
// The caller ignores SIGPIPE.
bool server_run(struct server *server, const volatile sig_atomic_t *stop, struct problem *problem);
