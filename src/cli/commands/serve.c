#include "build/config.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "list/public_file.h"
#include "native/text/duration.h"
#include "server/server.h"

#include <stdio.h>

#define DEFAULT_LISTEN "127.0.0.1:8420"
#define DEFAULT_EVERY "15m"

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
    // If our parent ignored it, no build's exit status would be kept.
    signal(SIGCHLD, SIG_DFL);
}

static bool print_link(const char *link, struct problem *problem) {
    return (puts(link) >= 0 && fflush(stdout) == 0) || fail_errno(problem, "print", "the link");
}

// Waiting would not mend a mistyped path. A list that is there is served whatever its builds do.
static bool check_first_build(const char *list, const char *config_path, struct problem *problem) {
    if (file_exists(path_join(list, "public/" MANIFEST_FILE).text)) {
        return true;
    }
    struct config config = {0};
    bool ok = config_read_file(&config, config_path, problem);
    config_free(&config);
    return ok;
}

static bool serve(const struct arguments *arguments, struct problem *problem) {
    const char *list = option_value(arguments, "list");
    const char *listen = option_value(arguments, "listen");
    const char *config = option_value(arguments, "config");
    const char *every = option_value(arguments, "every");
    if (every && !config) {
        return fail(problem, "--every needs --config, the file that names the feeds to build from");
    }
    int64_t seconds;
    if (!duration_parse("--every", every ? every : DEFAULT_EVERY, &seconds, problem) ||
        (config && !check_first_build(list, config, problem))) {
        return false;
    }
    const char *const build[] = {"urlsieve", "build", "--list", list, "--config", config, NULL};
    const struct server_options options = {
        .list = list,
        .listen = listen ? listen : DEFAULT_LISTEN,
        .url = option_value(arguments, "url"),
        .build_arguments = config ? build : NULL,
        .build_every_ms = seconds * 1000,
        .announce = print_link,
        .warn = say,
    };
    handle_signals();
    return server_run(&options, &stop_asked, problem);
}

static int run_serve(const struct arguments *arguments) {
    struct problem problem;
    return serve(arguments, &problem) ? EXIT_FINE : say_problem(&problem);
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder"),
    {"config", "FILE", "build the list from this INI file, at the start and on a timer",
     .offer = OFFER_FILES},
    {"every", "TIME", .meaning = "the pause between builds (default: " DEFAULT_EVERY ")"},
    {"listen", "HOST:PORT",
     .meaning = "where to listen; port 0 takes a free one (default: " DEFAULT_LISTEN ")"},
    {"url", "URL", .meaning = "the address by which clients reach this server, for the link"},
    {0},
};

const struct command serve_command = {
    .name = "serve",
    .usage = "--list LIST [--config FILE] [OPTION]...",
    .summary = "Serve a list over HTTP, keep it up to date, and print its link",
    .about = "A build that fails leaves the last version in service, and shows in /healthz and "
             "/metrics. Builds report on stderr.",
    .options = options,
    .run = run_serve,
};
