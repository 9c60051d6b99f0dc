// Bounds the time, memory and sockets that clients can hold. MHD's own timeout counts only
// silence, which a client that sends a byte a second never reaches; these deadlines are absolute.
#pragma once

#include "core/base/buffer.h"
#include "native/system/clock.h"
#include "native/system/problem.h"

#include <microhttpd.h>
#include <sys/queue.h>

// Room past the limit for connections that were dropped and that MHD has yet to close.
enum {
    CONNECTIONS_CLOSING = 32
};

struct connections {
    LIST_HEAD(, connection) open;
    unsigned count, limit;
    size_t held_bytes;
    uint64_t dropped_late, dropped_for_room;
};

struct connection {
    LIST_ENTRY(connection) link;
    struct connections *all;
    struct MHD_Connection *http;
    int64_t deadline;
    bool dropped;
    // The request under way, from the end of its headers to the end of its reply:
    bool busy;
    struct buffer body;
    unsigned refusal; // the HTTP status that its body has earned, or 0
    size_t held_bytes;
};

// Raises the process's limit on open files, and fits the limit on connections to it.
bool connections_init(struct connections *all, struct problem *problem);
void connections_drop_late(struct connections *all);
bool connections_any_busy(const struct connections *all);

// MHD's callbacks, with a `struct connections` as their closure.
void connections_on_socket(void *closure, struct MHD_Connection *http, void **socket_context,
                           enum MHD_ConnectionNotificationCode event);
void connections_on_reply_sent(void *closure, struct MHD_Connection *http, void **request_context,
                               enum MHD_RequestTerminationCode reason);

// Call when the headers have come. NULL when memory ran out.
struct connection *connection_begin_request(struct MHD_Connection *http);

// Counts `bytes` against the memory that all requests share, until the reply is sent.
// False when there is too little left.
bool connection_hold(struct connection *connection, size_t bytes);

// Sets the deadline for taking a reply of `bytes`.
void connection_begin_reply(struct connection *connection, uint64_t bytes);
