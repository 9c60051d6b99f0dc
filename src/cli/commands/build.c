#include "build/build.h"
#include "cli/arguments.h"
#include "cli/output.h"

#include <unistd.h>

// Each of these options sets the key of its name, in [list] or for each FEED.
static const char *const list_keys[] = {"name",        "contact",  "protect",
                                        "allow",       "suffixes", "false-hit-rate",
                                        "stale-after", "newest",   "extension"};
static const char *const feed_keys[] = {"format",   "column", "separator", "verdict-column",
                                        "category", "keep",   "max-age"};

static bool add_feeds(const struct arguments *arguments, struct config *config,
                      struct problem *problem) {
    struct feed_config defaults = {.is_trusted = option_is_given(arguments, "trusted"),
                                   .widens = option_is_given(arguments, "widen")};
    bool has_options = defaults.is_trusted || defaults.widens;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(feed_keys); i++) {
        const char *value = option_value(arguments, feed_keys[i]);
        has_options |= value != NULL;
        ok = !value || config_set_feed(config, &defaults, feed_keys[i], value, problem);
    }
    if (has_options && !arguments->operand_count && config_feed_count(config)) {
        say("options for FEEDs do not reach those of a --config file; put them under [feed NAME]");
    }
    for (size_t i = 0; ok && i < arguments->operand_count; i++) {
        ok = config_add_feed(config, arguments->operands[i], &defaults, problem);
    }
    return ok;
}

// The options overrule the file, wherever --config stands.
static bool read_config(const struct arguments *arguments, struct config *config,
                        struct problem *problem) {
    const char *value;
    bool ok = true;
    for (size_t n = 0; ok && (value = option_value_at(arguments, "config", n)); n++) {
        ok = config_read_file(config, value, problem);
    }
    for (size_t i = 0; i < COUNT_OF(list_keys); i++) {
        for (size_t n = 0; ok && (value = option_value_at(arguments, list_keys[i], n)); n++) {
            ok = config_set(config, list_keys[i], value, problem);
        }
    }
    ok = ok && add_feeds(arguments, config, problem);
    if (ok && !config_feed_count(config)) {
        return fail(
            problem,
            "build needs a FEED, or a --config file that names one; see `urlsieve build --help`");
    }
    return ok;
}

static int run_build(const struct arguments *arguments) {
    struct config config = {0};
    struct build_report report = {0};
    struct problem problem;
    const struct build_request request = {.folder = option_value(arguments, "list"),
                                          .config = &config,
                                          .force = option_is_given(arguments, "force"),
                                          .is_dry_run = option_is_given(arguments, "dry-run"),
                                          .shows_progress = isatty(STDERR_FILENO),
                                          .warn = say};
    int status;
    if (read_config(arguments, &config, &problem) && build_run(&request, &report, &problem)) {
        struct buffer out = {0};
        if (option_is_given(arguments, "json")) {
            report_append_json(&out, &report);
        } else {
            report_append_text(&out, &report);
        }
        status = print_and_free(&out, report_took_all(&report) ? EXIT_FINE : EXIT_ATTENTION);
    } else {
        status = say_problem(&problem);
    }
    report_free(&report);
    config_free(&config);
    return status;
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder, which is made if it is new"),
    {"config", "FILE", "feeds and settings from an INI file", .offer = OFFER_FILES,
     .may_repeat = true},
    {"protect", "FILE", "a popularity list, whose hosts are never listed whole",
     .offer = OFFER_FILES, .may_repeat = true},
    {"allow", "FILE", "sites whose entries are left out", .offer = OFFER_FILES, .may_repeat = true},
    {"suffixes", "FILE", "a newer Public Suffix List", .offer = OFFER_FILES},
    {"force", .meaning = "accept a feed or list that a guard would hold"},
    {"dry-run", .meaning = "show what would be added and removed, and change nothing"},
    {"json", .meaning = "print the whole report as JSON"},
    {"format", "FORMAT", "when they are not recognised",
     .choices = "lines hosts adblock dnsmasq unbound rpz csv tsv json stix misp report",
     .heading = "These apply to each FEED:"},
    {"column", "NAME|NUMBER", .meaning = "the column or field with the threats"},
    {"separator", "CHARACTER", .meaning = "between columns: one character, tab or blank"},
    {"verdict-column", "NAME|NUMBER", .meaning = "the column that clears a row, or none"},
    CATEGORY_OPTION("for entries that state none"),
    {"trusted", .meaning = "list known sites too, instead of doubting them"},
    {"widen", .meaning = "also list the host or site of a recently reported URL"},
    {"keep", "TIME", .meaning = "retain an entry this long after it was last seen"},
    {"max-age", "TIME", .meaning = "leave out entries whose own date is older"},
    {"name", "TEXT", "the list's name (default: its folder's)",
     .heading = "These are kept for later builds:"},
    {"contact", "ADDRESS", .meaning = "where to appeal against an entry"},
    {"false-hit-rate", "R",
     .meaning = "the share of ordinary URLs that need confirming (default: 0.0005)"},
    {"stale-after", "TIME", .meaning = "when clients call the list stale (default: 2d)"},
    {"newest", "COUNT|all",
     .meaning = "how many hosts browsers stop before the request (default: 150000)"},
    {"extension", "ADDRESS", .meaning = "where the list's page sends people for the extension"},
    {0},
};

const struct command build_command = {
    .name = "build",
    .usage = "FEED... --list LIST [OPTION]...",
    .summary = "Make a list from feeds, or bring it to its next version",
    .about = "A FEED is a file, an http(s) address or -, optionally as NAME=FEED. Only its name is "
             "published. The feeds of one build are the whole list.",
    .exit_status =
        "Exit status: 0 published; 1 published, but a feed was not taken; 2 nothing published.",
    .options = options,
    .takes_operands = true,
    .offer = OFFER_FILES,
    .run = run_build,
};
