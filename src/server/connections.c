#include "server/connections.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum {
    MAX_CONNECTIONS = 4096,
    SPARE_FILES = 32,
    // For a request's headers, counted from the last reply; then for its body; then for the reply.
    STEP_MS = 10 * 1000,
    SLOWEST_BYTES_PER_MS = 4,
    SHARED_BYTES = 64 * 1024 * 1024,
    // Always granted, so that a few huge requests cannot shut out the ordinary ones.
    OWN_BYTES = 16 * 1024,
};

bool connections_init(struct connections *all, struct problem *problem) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &files) != 0) {
        return fail_errno(problem, "raise", "the limit on open files");
    }
    // A connection takes a socket, and may be sending a file.
    rlim_t pairs = files.rlim_cur / 2;
    rlim_t reserved = CONNECTIONS_CLOSING + SPARE_FILES;
    if (pairs <= reserved) {
        return fail(problem, "the limit on open files is too low to serve; raise `ulimit -n`");
    }
    all->limit = pairs - reserved < MAX_CONNECTIONS ? pairs - reserved : MAX_CONNECTIONS;
    return true;
}

// MHD sees the socket end, and closes it.
static void drop(struct connection *connection) {
    shutdown(
        MHD_get_connection_info(connection->http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
        SHUT_RDWR);
    connection->dropped = true;
    connection->all->count--;
}

void connections_drop_late(struct connections *all) {
    int64_t now = clock_steady();
    struct connection *connection;
    LIST_FOREACH(connection, &all->open, link) {
        if (!connection->dropped && connection->deadline < now) {
            drop(connection);
            all->dropped_late++;
        }
    }
}

// Turning newcomers away would let idle sockets lock everyone out, so the connection that is
// nearest to its deadline goes instead.
static void make_room(struct connections *all) {
    struct connection *nearest = NULL;
    struct connection *connection;
    LIST_FOREACH(connection, &all->open, link) {
        if (!connection->dropped && (!nearest || connection->deadline <= nearest->deadline)) {
            nearest = connection;
        }
    }
    if (nearest) {
        drop(nearest);
        all->dropped_for_room++;
    }
}

bool connections_any_busy(const struct connections *all) {
    const struct connection *connection;
    LIST_FOREACH(connection, &all->open, link) {
        if (connection->busy) {
            return true;
        }
    }
    return false;
}

static void await_request(struct connection *connection) {
    connection->all->held_bytes -= connection->held_bytes;
    connection->held_bytes = 0;
    buffer_free(&connection->body);
    connection->refusal = 0;
    connection->busy = false;
    connection->deadline = clock_steady() + STEP_MS;
}

static struct connection *admit(struct connections *all, struct MHD_Connection *http) {
    if (all->count >= all->limit) {
        make_room(all);
    }
    struct connection *connection = malloc(sizeof *connection);
    if (connection) {
        *connection = (struct connection){.all = all, .http = http};
        LIST_INSERT_HEAD(&all->open, connection, link);
        all->count++;
        await_request(connection);
    }
    return connection;
}

void connections_on_socket(void *closure, struct MHD_Connection *http, void **socket_context,
                           enum MHD_ConnectionNotificationCode event) {
    struct connections *all = closure;
    struct connection *connection = *socket_context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *socket_context = admit(all, http);
    } else if (connection) {
        await_request(connection);
        if (!connection->dropped) {
            all->count--;
        }
        LIST_REMOVE(connection, link);
        free(connection);
    }
}

void connections_on_reply_sent(void *closure, struct MHD_Connection *http, void **request_context,
                               enum MHD_RequestTerminationCode reason) {
    (void)closure, (void)http, (void)reason;
    if (*request_context) {
        await_request(*request_context);
    }
}

struct connection *connection_begin_request(struct MHD_Connection *http) {
    struct connection *connection =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (connection) {
        connection->busy = true;
        connection->deadline = clock_steady() + STEP_MS;
    }
    return connection;
}

bool connection_hold(struct connection *connection, size_t bytes) {
    struct connections *all = connection->all;
    if (connection->held_bytes + bytes > OWN_BYTES && all->held_bytes + bytes > SHARED_BYTES) {
        return false;
    }
    connection->held_bytes += bytes;
    all->held_bytes += bytes;
    return true;
}

void connection_begin_reply(struct connection *connection, uint64_t bytes) {
    connection->deadline = clock_steady() + STEP_MS + (int64_t)(bytes / SLOWEST_BYTES_PER_MS);
}
