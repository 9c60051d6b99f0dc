// Where a link ends after its host. Nearly any punctuation may belong to a URL or to the text
// around it, so there is a likeliest end and some others:
//
//     (h.example/a_(b),c).        ends after "c", or perhaps after "a_" or "(b)"
#pragma once

#include "core/base/bytes.h"

enum {
    TAIL_MAX_ENDS = 10
};

struct tail {
    size_t end_count;
    size_t ends[TAIL_MAX_ENDS]; // the likeliest first
    size_t next_field;          // the first place before that end where another link could start
    bool has_path;
};

// Reads the port and path from `at`. `opener` is the byte before the link, which may be a quote.
void tail_read(struct span word, size_t at, char opener, bool has_scheme, struct tail *tail);

// Whether a link that starts at `at`, within another one, may be a field or phrase of its own.
bool tail_may_break_at(struct span word, size_t at);
