// The listening socket.
#pragma once

#include "native/system/problem.h"

struct listener {
    int socket;
    char address[128]; // as bound, so with a real port in place of 0
};

// `address` is "HOST:PORT", with an IPv6 host in brackets.
bool listener_open(struct listener *listener, const char *address, struct problem *problem);
