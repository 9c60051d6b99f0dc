// urlsieve serve --list LIST [--listen HOST:PORT]
#include "cli/cli.h"
#include "native/text.h"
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

int command_serve(int argc, char **argv) {
    static const struct option options[] = {
        {"list", required_argument, NULL, 'l'},
        {"listen", required_argument, NULL, 'a'},
        {0},
    };
    const char *list = NULL;
    const char *address = "127.0.0.1:8420";
    for (int option; (option = next_option(argc, argv, options)) != -1;) {
        if (option == '?') {
            return EXIT_ERROR;
        }
        *(option == 'l' ? &list : &address) = optarg;
    }
    if (optind < argc) {
        say("serve takes no argument such as \"%s\"; name the list with --list", argv[optind]);
        return EXIT_ERROR;
    }
    return require_list("serve", list) ? serve(list, address) : EXIT_ERROR;
}
