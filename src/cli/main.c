#include "cli/cli.h"

#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *usage, *summary, *details;
} commands[] = {
    {"build", command_build, "FEED... --list LIST [OPTION]...",
     "Make a list from feeds, or bring it to its next version",
     "A FEED is a file, an http(s) address or -, optionally as NAME=FEED. Only its name is\n"
     "published. The feeds of one build are the whole list.\n\n"
     "  --list LIST           the list's folder, which is made if it is new\n"
     "  --config FILE         feeds and settings from an INI file\n"
     "  --protect FILE        a popularity list, whose hosts are never listed whole\n"
     "  --allow FILE          sites whose entries are left out\n"
     "  --suffixes FILE       a newer Public Suffix List\n"
     "  --format FORMAT       when the FEEDs are not recognised: lines, hosts, adblock, dnsmasq,\n"
     "                        unbound, rpz, csv, tsv, json, stix, misp or report\n"
     "  --column NAME|NUMBER  their column or field, when it is ambiguous\n"
     "  --category CATEGORY   phishing, malware, scam or other, for entries that state none\n"
     "  --force               accept a feed, or the list, losing over half its entries\n"
     "  --json                print the whole report as JSON\n\n"
     "These are kept for later builds:\n"
     "  --name TEXT           the list's name (default: its folder's)\n"
     "  --contact ADDRESS     where to appeal against an entry\n"
     "  --false-hit-rate R    the share of ordinary URLs that need confirming (default: 0.0005)\n"
     "  --stale-after TIME    when clients call the list stale (default: 2d)\n\n"
     "Exit status: 0 published; 1 published, but a feed was not taken; 2 nothing published.\n"},
    {"check", command_check, "--list LIST [--json] URL... | -",
     "Check URLs; - reads one a line from stdin",
     "Prints VERDICT, URL and, for a listed URL, entry, category, feeds and date, between tabs.\n\n"
     "  --list LIST  the list's folder, or a copy of its public/ folder\n"
     "  --json       print JSON Lines\n\n"
     "Exit status: 0 all clean; 1 something listed; 2 an error or an invalid URL, and nothing\n"
     "listed.\n"},
    {"explain", command_explain, "--list LIST URL",
     "Tell why a URL is or is not listed, step by step",
     "  --list LIST  the list's folder\n\n"
     "Exit status: as for check.\n"},
    {"add", command_add, "--list LIST [--force] URL...",
     "List URLs at once, whatever later builds say",
     "  --list LIST          the list's folder\n"
     "  --category CATEGORY  phishing, malware, scam or other (the default)\n"
     "  --force              list them even if they are protected\n"},
    {"remove", command_remove, "--list LIST [--force] URL...",
     "Delist URLs at once, whatever later builds say",
     "  --list LIST  the list's folder\n"
     "  --force      also delist the broader entries that cover them\n"},
    {"info", command_info, "--list LIST [--json]", "Show a list's version, size and key",
     "  --list LIST  the list's folder, or a copy of its public/ folder\n"
     "  --json       print JSON\n"},
    {"serve", command_serve, "--list LIST [--listen 127.0.0.1:8420]",
     "Serve a list over HTTP, and print its link",
     "  --list LIST         the list's folder\n"
     "  --listen HOST:PORT  where to listen; port 0 takes a free one\n"},
    {"keygen", command_keygen, "", "Print a new signing key, for URLSIEVE_SIGNING_KEY",
     "A build makes its own key. This is for lists whose state/ folder is not kept.\n"},
};

static void print_overview(FILE *out) {
    fputs("Usage: urlsieve COMMAND [ARGUMENT]...\n\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(out, "  %-9s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nFor example:\n"
          "  urlsieve build phishing.txt --list mylist\n"
          "  urlsieve check --list mylist https://login.example/\n\n"
          "`urlsieve COMMAND --help` tells more.\n",
          out);
}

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

// LMDB maps its file and does not check its length.
static void on_missing_page(int signal_number) {
    static const char message[] = "urlsieve: a file in the list's state/ folder is cut short or "
                                  "unreadable; restore that folder from a backup\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_ERROR);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_ERROR;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("urlsieve " URLSIEVE_VERSION);
        return EXIT_FINE;
    }
    bool is_help_command = is_help(argv[1]) || strcmp(argv[1], "help") == 0;
    if (is_help_command && argc == 2) {
        print_overview(stdout);
        return EXIT_FINE;
    }
    const char *name = argv[1 + is_help_command];
    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        if (strcmp(command->name, name) != 0) {
            continue;
        }
        if (is_help_command || asks_for_help(argc, argv)) {
            printf("Usage: urlsieve %s %s\n\n%s.\n\n%s", name, command->usage, command->summary,
                   command->details);
            return EXIT_FINE;
        }
        if (sodium_init() < 0) {
            say("cannot start libsodium");
            return EXIT_ERROR;
        }
        // A limit on file size is then an error that is reported, like a full disk.
        signal(SIGXFSZ, SIG_IGN);
        signal(SIGBUS, on_missing_page);
        return command->run(argc - 1, argv + 1);
    }
    say("there is no command \"%s\"; see `urlsieve --help`", name);
    return EXIT_ERROR;
}
