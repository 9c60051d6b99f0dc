#include "cli/cli.h"
#include "cli/intake.h"
#include "cli/protections.h"
#include "core/sieve_draft.h"

#include <stdio.h>
#include <unistd.h>

struct build {
    const char *folder;
    bool force, as_json;
    struct config config;
    struct change change;
    struct build_report report;
    struct problem problem;
};

// Each of these, as an option, sets the [list] key of its name.
enum {
    SETTING = 256
};

static const struct option options[] = {
    {"name", required_argument, NULL, SETTING},
    {"contact", required_argument, NULL, SETTING + 1},
    {"protect", required_argument, NULL, SETTING + 2},
    {"allow", required_argument, NULL, SETTING + 3},
    {"suffixes", required_argument, NULL, SETTING + 4},
    {"false-hit-rate", required_argument, NULL, SETTING + 5},
    {"stale-after", required_argument, NULL, SETTING + 6},
    {"list", required_argument, NULL, 'l'},
    {"config", required_argument, NULL, 'i'},
    {"format", required_argument, NULL, 'm'},
    {"column", required_argument, NULL, 'n'},
    {"category", required_argument, NULL, 'c'},
    {"force", no_argument, NULL, 'f'},
    {"json", no_argument, NULL, 'j'},
    {0},
};

static bool say_unless(bool ok, const struct problem *problem) {
    if (!ok) {
        say_problem(problem);
    }
    return ok;
}

static bool read_arguments(struct build *build, int argc, char **argv) {
    struct problem *problem = &build->problem;
    struct feed_source defaults = {0};
    for (int option; (option = next_option(argc, argv, options)) != -1;) {
        if (option == '?' || (option == 'c' && !read_category(optarg, &defaults.category)) ||
            (option == 'i' &&
             !say_unless(config_read_file(&build->config, optarg, problem), problem))) {
            return false;
        }
        build->folder = option == 'l' ? optarg : build->folder;
        build->force |= option == 'f';
        build->as_json |= option == 'j';
        defaults.format = option == 'm' ? optarg : defaults.format;
        defaults.column = option == 'n' ? optarg : defaults.column;
        defaults.has_category |= option == 'c';
    }
    // A second pass, so that the options overrule the file wherever --config stands.
    bool ok = true;
    optind = 0;
    for (int option; ok && (option = next_option(argc, argv, options)) != -1;) {
        ok = option < SETTING ||
             config_set(&build->config, options[option - SETTING].name, optarg, problem);
    }
    for (int i = optind; ok && i < argc; i++) {
        ok = config_add_feed(&build->config, argv[i], &defaults, problem);
    }
    ok =
        ok &&
        (build->config.feeds.length ||
         fail(
             problem,
             "build needs a FEED, or a --config file that names one; see `urlsieve build --help`"));
    return say_unless(ok, problem) && require_list("build", build->folder);
}

static bool copy_setting(char text[MANIFEST_TEXT_BYTES], const char *name, const char *value,
                         struct problem *problem) {
    return !value || snprintf(text, MANIFEST_TEXT_BYTES, "%s", value) < MANIFEST_TEXT_BYTES ||
           fail(problem, "a list's %s has at most %d bytes", name, MANIFEST_TEXT_BYTES - 1);
}

static bool apply_settings(struct list *list, const struct config *config,
                           struct problem *problem) {
    if (config->stale_after_seconds) {
        list->stale_after = config->stale_after_seconds * 1000;
    }
    if (config->false_hit_rate) {
        list->false_hit_rate = config->false_hit_rate;
    }
    if (!false_hit_rate_is_valid(list->false_hit_rate)) {
        return fail(problem, FALSE_HIT_RATE_RANGE);
    }
    return copy_setting(list->name, "name", config->name, problem) &&
           copy_setting(list->contact, "contact", config->contact, problem);
}

static size_t count_feeds(const struct build_report *report, enum standing standing) {
    size_t count = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&report->feeds, struct feed_report); i++) {
        count += BUFFER_ITEMS(&report->feeds, struct feed_report)[i].standing == standing;
    }
    return count;
}

static bool build_list(struct build *build, struct list *list) {
    struct problem *problem = &build->problem;
    struct build_report *report = &build->report;
    struct path downloads = path_join(list->state_folder.text, "downloads");
    const struct feed_context context = {downloads.text, isatty(STDERR_FILENO)};
    build->change.judges_kept = true;
    report->key = public_key_text(&list->key.public);
    if (!apply_settings(list, &build->config, problem) ||
        !protections_load(&list->policy, &build->config, &context, problem) ||
        !intake_feeds(list, &build->config, &context, build->force, &build->change, report,
                      problem)) {
        return false;
    }
    bool has_fresh_feed = count_feeds(report, STANDING_OK) > 0;
    if (!has_fresh_feed && !count_feeds(report, STANDING_HELD)) {
        return fail(problem, "no feed could be taken, so nothing was published");
    }
    struct publish_options how = {.may_shrink = build->force, .keeps_stale = !has_fresh_feed};
    if (!publish(list, &build->change, how, &report->published, problem)) {
        return false;
    }
    protections_say_overruled(&list->policy, &list->database);
    return true;
}

static int run_build(struct build *build) {
    struct list *list = list_open(build->folder, true, &build->problem);
    if (!list) {
        return say_problem(&build->problem);
    }
    bool ok = build_list(build, list);
    list_close(list);
    if (!ok) {
        return say_problem(&build->problem);
    }
    const struct build_report *report = &build->report;
    struct buffer out = {0};
    (build->as_json ? report_append_json : report_append_text)(&out, report);
    bool took_all =
        count_feeds(report, STANDING_OK) == BUFFER_COUNT(&report->feeds, struct feed_report);
    return print_and_free(&out, took_all ? EXIT_FINE : EXIT_ATTENTION);
}

int command_build(int argc, char **argv) {
    struct build build = {0};
    int status = read_arguments(&build, argc, argv) ? run_build(&build) : EXIT_ERROR;
    for (size_t i = 0; i < BUFFER_COUNT(&build.report.feeds, struct feed_report); i++) {
        report_free(BUFFER_ITEMS(&build.report.feeds, struct feed_report) + i);
    }
    buffer_free(&build.report.feeds);
    buffer_free(&build.report.dropped);
    claims_free(&build.change.claims);
    config_free(&build.config);
    return status;
}
