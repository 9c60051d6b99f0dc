#include "server/listener.h"

#include "core/base/bytes.h"

#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct endpoint {
    char host[256];
    char port[8];
};

static bool split_address(const char *address, struct endpoint *endpoint) {
    int end = 0;
    if (sscanf(address, "[%255[^]]]:%5[0-9]%n", endpoint->host, endpoint->port, &end) != 2) {
        sscanf(address, "%255[^:]:%5[0-9]%n", endpoint->host, endpoint->port, &end);
    }
    return end && !address[end] && strtol(endpoint->port, NULL, 10) <= UINT16_MAX;
}

static bool describe(struct listener *listener) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[96];
    char port[8];
    if (getsockname(listener->socket, (struct sockaddr *)&bound, &size) != 0 ||
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
        return false;
    }
    bool is_ipv6 = bound.ss_family == AF_INET6;
    listener->is_on_all_addresses = strcmp(host, is_ipv6 ? "::" : "0.0.0.0") == 0;
    const char *loopback = is_ipv6 ? "::1" : "127.0.0.1";
    snprintf(listener->address, sizeof listener->address, is_ipv6 ? "[%s]:%s" : "%s:%s",
             listener->is_on_all_addresses ? loopback : host, port);
    return true;
}

static bool listen_on(struct listener *listener, const struct addrinfo *place) {
    const int on = 1;
    listener->socket = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return listener->socket >= 0 &&
           setsockopt(listener->socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
           bind(listener->socket, place->ai_addr, place->ai_addrlen) == 0 &&
           listen(listener->socket, SOMAXCONN) == 0 && describe(listener);
}

bool listener_open(struct listener *listener, const char *address, struct problem *problem) {
    struct endpoint endpoint;
    if (!split_address(address, &endpoint)) {
        return fail(problem, "cannot listen on %s: give HOST:PORT, as in %s", address,
                    "127.0.0.1:8420 or [::1]:8420");
    }
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *places;
    int error = getaddrinfo(endpoint.host, endpoint.port, &hints, &places);
    if (error) {
        return fail(problem, "cannot listen on %s: %s", address, gai_strerror(error));
    }
    bool ok = listen_on(listener, places) || fail_errno(problem, "listen on", address);
    if (!ok && listener->socket >= 0) {
        close(listener->socket);
    }
    freeaddrinfo(places);
    return ok;
}
