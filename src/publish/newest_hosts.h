// The list's newest hosts in plain text, for browsers that can stop a request only by host name.
#pragma once

#include "store/record.h"

enum {
    NEWEST_HOST_COUNT = 50000
};

// Start from {0}.
struct newest_hosts {
    struct buffer heap; // the oldest on top
};

// The record's key must stay valid until the hosts are written.
void newest_hosts_offer(struct newest_hosts *hosts, const struct record *record);

// Appends them sorted, one a line. False when out of memory.
bool newest_hosts_write(const struct newest_hosts *hosts, struct buffer *out);
void newest_hosts_free(struct newest_hosts *hosts);
