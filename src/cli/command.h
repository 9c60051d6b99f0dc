// A subcommand, described once. Parsing, help, the manual page and the completions all follow it.
#pragma once

#include "core/base/buffer.h"

enum {
    EXIT_FINE = 0,
    EXIT_ATTENTION = 1, // a URL is listed, or a feed was not taken
    EXIT_ERROR = 2,
};

// What a shell completes.
enum offer {
    OFFER_NOTHING,
    OFFER_FILES,
    OFFER_FOLDERS,
};

struct command_option {
    const char *name;
    const char *value; // what help calls its value; NULL for a flag
    const char *meaning;
    const char *choices; // its only values, between blanks; or NULL
    enum offer offer;
    bool is_required;
    bool may_repeat;
    const char *heading; // starts a group of options
};

#define LIST_OPTION(meaning, ...)                                                                  \
    { "list", "LIST", meaning, .offer = OFFER_FOLDERS, .is_required = true, __VA_ARGS__ }
#define CATEGORY_OPTION(meaning)                                                                   \
    { "category", "CATEGORY", meaning, .choices = "phishing malware scam other" }

struct arguments;

struct command {
    const char *name, *usage, *summary;
    const char *about, *exit_status;      // or NULL
    const struct command_option *options; // up to one without a name
    bool takes_operands;
    enum offer offer; // for the operands
    // Returns the exit status.
    int (*run)(const struct arguments *arguments);
};

// In the order of the help, up to a NULL.
extern const struct command *const commands[];
