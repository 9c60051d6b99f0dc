// urlsieve serve --list LIST [--listen HOST:PORT]
#include "cli/arguments.h"
#include "cli/output.h"
#include "native/text/text.h"
#include "server/server.h"

#include <stdio.h>

static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int signal_number) {
    (void)signal_number;
    stop_asked = 1;
}

static void handle_signals(void) {
    // The handler is used once, so a second signal does not wait for requests to end.
    const struct sigaction stop = {.sa_handler = ask_to_stop, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    signal(SIGPIPE, SIG_IGN);
}

static void warn(const struct problem *problem) {
    say_problem(problem);
}

static bool print_link(const struct server *server) {
    struct buffer line = {0};
    text_append_format(&line, "%s\n", server_link(server));
    bool ok = print_buffer(&line) && fflush(stdout) == 0;
    buffer_free(&line);
    return ok;
}

static int serve(const char *list, const char *address) {
    struct problem problem;
    struct server *server = server_open(list, address, warn, &problem);
    if (!server) {
        return say_problem(&problem);
    }
    handle_signals();
    int status = EXIT_ERROR;
    if (print_link(server)) {
        status = server_run(server, &stop_asked, &problem) ? EXIT_FINE : say_problem(&problem);
    }
    server_close(server);
    return status;
}

static int run_serve(const struct arguments *arguments) {
    const char *address = option_value(arguments, "listen");
    return serve(option_value(arguments, "list"), address ? address : "127.0.0.1:8420");
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder"),
    {"listen", "HOST:PORT", .meaning = "where to listen; port 0 takes a free one"},
    {0},
};

const struct command serve_command = {
    .name = "serve",
    .usage = "--list LIST [--listen 127.0.0.1:8420]",
    .summary = "Serve a list over HTTP, and print its link",
    .options = options,
    .run = run_serve,
};
