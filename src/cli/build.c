#include "build/build.h"
#include "cli/arguments.h"
#include "cli/output.h"

#include <unistd.h>

// Each of these options sets the [list] key of its name.
static const char *const settings[] = {"name",     "contact",        "protect",    "allow",
                                       "suffixes", "false-hit-rate", "stale-after"};

// The options overrule the file, wherever --config stands.
static bool read_config(const struct arguments *arguments, struct config *config,
                        struct problem *problem) {
    const char *value;
    bool ok = true;
    for (size_t n = 0; ok && (value = option_value_at(arguments, "config", n)); n++) {
        ok = config_read_file(config, value, problem);
    }
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        for (size_t n = 0; ok && (value = option_value_at(arguments, settings[i], n)); n++) {
            ok = config_set(config, settings[i], value, problem);
        }
    }
    struct feed_source defaults = {.format = option_value(arguments, "format"),
                                   .column = option_value(arguments, "column")};
    const char *category = option_value(arguments, "category");
    defaults.has_category = category && category_from_name(span_of(category), &defaults.category);
    for (size_t i = 0; ok && i < arguments->operand_count; i++) {
        ok = config_add_feed(config, arguments->operands[i], &defaults, problem);
    }
    if (ok && !config->feeds.length) {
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
                                          .shows_progress = isatty(STDERR_FILENO),
                                          .warn = say};
    int status;
    if (read_config(arguments, &config, &problem) && build_run(&request, &report, &problem)) {
        struct buffer out = {0};
        (option_is_given(arguments, "json") ? report_append_json : report_append_text)(&out,
                                                                                       &report);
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
    {"format", "FORMAT", "when the FEEDs are not recognised",
     .choices = "lines hosts adblock dnsmasq unbound rpz csv tsv json stix misp report"},
    {"column", "NAME|NUMBER", .meaning = "their column or field, when it is ambiguous"},
    CATEGORY_OPTION("for entries that state none"),
    {"force", .meaning = "accept a feed, or the list, losing over half its entries"},
    {"json", .meaning = "print the whole report as JSON"},
    {"name", "TEXT", "the list's name (default: its folder's)",
     .heading = "These are kept for later builds:"},
    {"contact", "ADDRESS", .meaning = "where to appeal against an entry"},
    {"false-hit-rate", "R",
     .meaning = "the share of ordinary URLs that need confirming (default: 0.0005)"},
    {"stale-after", "TIME", .meaning = "when clients call the list stale (default: 2d)"},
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
