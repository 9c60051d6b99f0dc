// A command line, held to its command's table of options.
#pragma once

#include "cli/command.h"

struct given_option {
    const struct command_option *option;
    const char *value; // empty for a flag
};

struct arguments {
    const struct command *command;
    struct buffer options; // struct given_option, in the order given
    char **operands;
    size_t operand_count;
};

// `argv[0]` is the command's name. Says what is wrong. Free the arguments whatever the result.
bool arguments_read(struct arguments *arguments, const struct command *command, int argc,
                    char **argv);
void arguments_free(struct arguments *arguments);

// The option's value number `index`, or NULL.
const char *option_value_at(const struct arguments *arguments, const char *name, size_t index);

static inline const char *option_value(const struct arguments *arguments, const char *name) {
    return option_value_at(arguments, name, 0);
}

static inline bool option_is_given(const struct arguments *arguments, const char *name) {
    return option_value(arguments, name) != NULL;
}

// The option's meaning, with its choices.
void option_append_meaning(struct buffer *out, const struct command_option *option);
