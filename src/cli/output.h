// Results go to stdout, and messages to stderr.
#pragma once

#include "core/base/buffer.h"
#include "native/system/problem.h"

// Prints "urlsieve: MESSAGE" on stderr, made safe for a terminal.
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

// Says the problem and returns EXIT_ERROR.
int say_problem(const struct problem *problem);

// Writes and empties the buffer. Says why when stdout fails.
bool print_buffer(struct buffer *out);

// The same, as a command's last step: returns `status`, or EXIT_ERROR.
int print_and_free(struct buffer *out, int status);
