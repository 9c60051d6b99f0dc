// The listening socket.
#pragma once

#include "native/system/problem.h"

struct listener {
    int socket;
    char address[128]; // as this machine reaches it: with a real port for 0, and loopback for
                       // 0.0.0.0
    bool is_on_all_addresses;
};

// `address` is "HOST:PORT", with an IPv6 host in brackets.
bool listener_open(struct listener *listener, const char *address, struct problem *problem);
