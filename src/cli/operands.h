// The URLs of `check`, `add` and the like: on the command line, or one a line on stdin.
#pragma once

#include "check/line_splitter.h"
#include "cli/arguments.h"

// Says so when there are none, or when one is the name of a file and so probably no host.
bool operands_are_urls(const struct arguments *arguments);

struct operand_reader {
    line_visitor visit; // a URL on the command line has the number 0
    // These surround each batch that stdin gives, and may be NULL. The second says why it fails.
    void (*before_batch)(void *context);
    bool (*after_batch)(void *context);
    void *context;
};

// Says why it fails.
bool operands_read(const struct arguments *arguments, const struct operand_reader *reader);
