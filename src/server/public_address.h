// The address by which clients reach the server, and with which the list's link starts.
#pragma once

#include "native/system/problem.h"

struct public_address {
    char text[1024];
};

// Takes "https://lists.example/main" or the like, with any query, and ends its path in a slash.
bool public_address_parse(struct public_address *address, const char *url, struct problem *problem);
