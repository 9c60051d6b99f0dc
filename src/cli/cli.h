// What the subcommands share. Each takes its own name as argv[0] and returns the exit status.
#pragma once

#include "core/buffer.h"
#include "core/category.h"
#include "native/problem.h"

#include <getopt.h>

enum {
    EXIT_FINE = 0,
    EXIT_ATTENTION = 1, // a URL is listed, or a feed was not taken
    EXIT_ERROR = 2,
};

int command_build(int argc, char **argv);
int command_check(int argc, char **argv);
int command_explain(int argc, char **argv);
int command_add(int argc, char **argv);
int command_remove(int argc, char **argv);
int command_info(int argc, char **argv);
int command_serve(int argc, char **argv);
int command_keygen(int argc, char **argv);

// Prints "urlsieve: MESSAGE" on stderr, made safe for a terminal.
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

// Says the problem and returns EXIT_ERROR.
int say_problem(const struct problem *problem);

// getopt_long, returning -1 at the end. Says what is wrong with an option and returns '?'.
// main() has dealt with --help.
int next_option(int argc, char **argv, const struct option *options);

// Says so when --list was not given.
bool require_list(const char *command, const char *list);

// Says so when it is none of the four.
bool read_category(const char *name, enum category *category);

// Writes and empties the buffer. Says why when stdout fails.
bool print_buffer(struct buffer *out);

// The same, as a command's last step: returns `status`, or EXIT_ERROR.
int print_and_free(struct buffer *out, int status);

// The options of a command that takes --list and at most one flag.
struct list_options {
    const char *list;
    bool has_flag;
    char **arguments;
    int count;
};

// `flag` may be NULL.
bool read_list_options(int argc, char **argv, const char *flag, struct list_options *given);
