#include "server/server.h"

#include "server/listener.h"
#include "server/routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    // Holds a request's headers, which it thereby limits, and then the reply's.
    CONNECTION_BYTES = 16 * 1024,
    TICK_MS = 500,
    STOP_MS = 5000,
};

struct server {
    struct site site;
    struct MHD_Daemon *daemon;
    char link[512];
};

// MHD's error log stays off, because its messages quote requests.
static bool start_daemon(struct server *server, int listener, struct problem *problem) {
    struct connections *connections = &server->site.connections;
    // clang-format off
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL, 0, NULL, NULL, route_request, &server->site,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connections->limit + CONNECTIONS_CLOSING,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, connections_on_socket, connections,
        MHD_OPTION_NOTIFY_COMPLETED, connections_on_reply_sent, connections,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    // clang-format on
    return server->daemon || fail(problem, "cannot start the HTTP server");
}

struct server *server_open(const char *list, const char *address,
                           void (*warn)(const struct problem *), struct problem *problem) {
    struct server *server = calloc(1, sizeof *server);
    if (!server) {
        fail_memory(problem);
        return NULL;
    }
    struct site *site = &server->site;
    struct listener listener;
    if (!live_list_open(&site->list, list, warn, problem) ||
        !connections_init(&site->connections, problem) ||
        !listener_open(&listener, address, problem) ||
        !start_daemon(server, listener.socket, problem)) {
        server_close(server);
        return NULL;
    }
    snprintf(server->link, sizeof server->link, "http://%s/#key=%s", listener.address,
             reader_key(site->list.version.reader).text);
    return server;
}

void server_close(struct server *server) {
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
    }
    live_list_close(&server->site.list);
    free(server);
}

const char *server_link(const struct server *server) {
    return server->link;
}

static bool serve_for_a_tick(struct server *server, const volatile sig_atomic_t *stop) {
    for (int64_t end = clock_steady() + TICK_MS; !*stop && clock_steady() < end;) {
        if (MHD_run_wait(server->daemon, TICK_MS) != MHD_YES) {
            return false;
        }
    }
    return true;
}

static void finish_requests(struct server *server) {
    close(MHD_quiesce_daemon(server->daemon));
    int64_t end = clock_steady() + STOP_MS;
    while (connections_any_busy(&server->site.connections) && clock_steady() < end) {
        MHD_run_wait(server->daemon, TICK_MS);
    }
}

bool server_run(struct server *server, const volatile sig_atomic_t *stop, struct problem *problem) {
    while (!*stop) {
        if (!serve_for_a_tick(server, stop)) {
            return fail_errno(problem, "wait for", "requests");
        }
        connections_drop_late(&server->site.connections);
        live_list_refresh(&server->site.list);
    }
    finish_requests(server);
    return true;
}
