// Cuts a stream into lines, in constant memory. A line ends in LF, CR LF or CR.
#pragma once

#include "core/base/buffer.h"
#include "native/system/problem.h"

enum {
    // A longer line comes in pieces of at least half this. They are cut between words, or overlap.
    LINE_MAX_BYTES = 6 * 1024 * 1024
};

struct stream_line {
    struct span text;
    uint64_t number;
    bool is_continuation; // a piece after the first
    bool is_in_block;     // and so lasts as long as that does; else it lasts for the visit
};

typedef void (*line_visitor)(void *context, const struct stream_line *line);

// Start from {.visit = ..., .context = ...}.
struct line_splitter {
    line_visitor visit;
    void *context;
    uint64_t lines_ended;
    struct buffer pending;
    bool has_begun, is_after_return, has_given_piece;
};

// Visits each line that ends in `block`. False when the stream is UTF-16.
bool line_splitter_take(struct line_splitter *splitter, struct span block, struct problem *problem);

// Visits a last line that has no end, and frees the splitter. False when memory ran out.
bool line_splitter_finish(struct line_splitter *splitter);
