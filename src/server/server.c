#include "server/server.h"

#include "server/listener.h"
#include "server/public_address.h"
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
    const struct server_options *options;
    struct site site;
    struct MHD_Daemon *daemon;
    struct public_address address;
    struct key_text announced_key;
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

static bool start_listening(struct server *server, struct problem *problem) {
    const struct server_options *options = server->options;
    struct listener listener;
    if (!listener_open(&listener, options->listen, problem)) {
        return false;
    }
    if (!options->url) {
        snprintf(server->address.text, sizeof server->address.text, "http://%s/", listener.address);
    }
    if (!options->url && listener.is_on_all_addresses) {
        options->warn(
            "the link works only on this machine; --url gives the address that others use");
    }
    return start_daemon(server, listener.socket, problem);
}

static bool open_server(struct server *server, struct problem *problem) {
    const struct server_options *options = server->options;
    struct site *site = &server->site;
    site->builder =
        (struct builder){options->build_arguments, options->build_every_ms, .warn = options->warn};
    bool has_list = live_list_open(&site->list, options->list, options->warn, problem);
    return (has_list || options->build_arguments) &&
           (!options->url || public_address_parse(&server->address, options->url, problem)) &&
           connections_init(&site->connections, problem) && start_listening(server, problem);
}

static bool announce_new_link(struct server *server, struct problem *problem) {
    const struct reader *reader = server->site.list.reader;
    if (!reader || strcmp(reader_key(reader).text, server->announced_key.text) == 0) {
        return true;
    }
    server->announced_key = reader_key(reader);
    char link[sizeof server->address + sizeof "#key=" + sizeof server->announced_key];
    snprintf(link, sizeof link, "%s#key=%s", server->address.text, server->announced_key.text);
    return server->options->announce(link, problem);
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

static bool serve(struct server *server, const volatile sig_atomic_t *stop,
                  struct problem *problem) {
    struct site *site = &server->site;
    while (!*stop) {
        builder_tick(&site->builder);
        live_list_refresh(&site->list);
        connections_drop_late(&site->connections);
        if (!announce_new_link(server, problem)) {
            return false;
        }
        if (!serve_for_a_tick(server, stop)) {
            return fail_errno(problem, "wait for", "requests");
        }
    }
    return true;
}

bool server_run(const struct server_options *options, const volatile sig_atomic_t *stop,
                struct problem *problem) {
    struct server *server = calloc(1, sizeof *server);
    if (!server) {
        return fail_memory(problem);
    }
    server->options = options;
    bool ok = open_server(server, problem) && serve(server, stop, problem);
    builder_stop(&server->site.builder);
    if (server->daemon) {
        finish_requests(server);
        MHD_stop_daemon(server->daemon);
    }
    live_list_close(&server->site.list);
    free(server);
    return ok;
}
