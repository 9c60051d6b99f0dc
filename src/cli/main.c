#include "cli/arguments.h"
#include "cli/help/help.h"
#include "cli/output.h"

#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

extern const struct command build_command, check_command, scan_command, explain_command,
    add_command, remove_command, forget_command, decisions_command, export_command, info_command,
    serve_command, keygen_command;

const struct command *const commands[] = {&build_command,
                                          &check_command,
                                          &scan_command,
                                          &explain_command,
                                          &add_command,
                                          &remove_command,
                                          &forget_command,
                                          &decisions_command,
                                          &export_command,
                                          &info_command,
                                          &serve_command,
                                          &keygen_command,
                                          NULL};

// `make install` saves what `urlsieve help NAME` prints.
static const struct {
    const char *name;
    void (*append)(struct buffer *out);
} help_files[] = {
    {"man", help_append_manual_page},
    {"bash", help_append_bash},
    {"zsh", help_append_zsh},
    {"fish", help_append_fish},
};

static bool is_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) {
            return true;
        }
    }
    return false;
}

// Says so when there is none.
static const struct command *find_command(const char *name) {
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
    }
    say("there is no command \"%s\"; see `urlsieve --help`", name);
    return NULL;
}

// `topic` is NULL for the overview.
static int print_help(const char *topic) {
    struct buffer out = {0};
    if (!topic) {
        help_append_overview(&out);
        return print_and_free(&out, EXIT_FINE);
    }
    for (size_t i = 0; i < COUNT_OF(help_files); i++) {
        if (strcmp(help_files[i].name, topic) == 0) {
            help_files[i].append(&out);
            return print_and_free(&out, EXIT_FINE);
        }
    }
    const struct command *command = find_command(topic);
    if (!command) {
        return EXIT_ERROR;
    }
    help_append_command(&out, command);
    return print_and_free(&out, EXIT_FINE);
}

// LMDB maps its file and does not check its length.
static void on_missing_page(int signal_number) {
    static const char message[] = "urlsieve: a file in the list's state/ folder is cut short or "
                                  "unreadable; restore that folder from a backup\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_ERROR);
}

static int run(const struct command *command, int argc, char **argv) {
    if (sodium_init() < 0) {
        say("cannot start libsodium");
        return EXIT_ERROR;
    }
    // A limit on file size is then an error that is reported, like a full disk.
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGBUS, on_missing_page);
    struct arguments arguments;
    bool is_usable = arguments_read(&arguments, command, argc, argv);
    int status = is_usable ? command->run(&arguments) : EXIT_ERROR;
    arguments_free(&arguments);
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        struct buffer overview = {0};
        help_append_overview(&overview);
        fwrite(buffer_span(&overview).data, 1, overview.length, stderr);
        buffer_free(&overview);
        return EXIT_ERROR;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("urlsieve " URLSIEVE_VERSION);
        return EXIT_FINE;
    }
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        return print_help(argv[2]);
    }
    if (asks_for_help(argc, argv)) {
        return print_help(argv[1]);
    }
    const struct command *command = find_command(argv[1]);
    return command ? run(command, argc - 1, argv + 1) : EXIT_ERROR;
}
