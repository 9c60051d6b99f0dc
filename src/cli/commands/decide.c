// `add`, `remove` and `forget`.
#include "publish/decide.h"
#include "build/report.h"
#include "cli/operands.h"
#include "cli/output.h"
#include "core/base/scan.h"
#include "native/text/duration.h"

#include <inttypes.h>

struct url_collection {
    struct buffer urls;
    struct problem problem;
};

static void collect_url(void *context, const struct stream_line *line) {
    struct url_collection *collection = context;
    struct span url = span_trim(line->text);
    bool is_filler = line->number && (!url.length || url.data[0] == '#');
    if (is_filler || collection->problem.text[0]) {
        return;
    }
    // A URL's parser would drop a tab, and list two columns as one host.
    if (scan_has_control(url)) {
        fail(&collection->problem,
             "\"%.*s\" holds a tab or another control character; give one URL a line. The list is "
             "unchanged",
             (int)(url.length < 200 ? url.length : 200), url.data);
    }
    buffer_append_span(&collection->urls, url);
    buffer_append_byte(&collection->urls, '\0');
}

static bool read_terms(const struct arguments *arguments, struct decision_request *request,
                       struct problem *problem) {
    const char *category = option_value(arguments, "category");
    const char *note = option_value(arguments, "note");
    const char *duration = option_value(arguments, "for");
    request->folder = option_value(arguments, "list");
    request->force = option_is_given(arguments, "force");
    request->note = span_of(note ? note : "");
    if (category) {
        category_from_name(span_of(category), &request->category);
    }
    return !duration || duration_parse("--for", duration, &request->duration, problem);
}

static int decide_and_print(struct decision_request *request, struct url_collection *collection) {
    struct problem *problem = &collection->problem;
    if (collection->urls.failed) {
        fail_memory(problem);
    } else if (!collection->urls.length) {
        fail(problem, "stdin names no URL; the list is unchanged");
    }
    request->urls = buffer_span(&collection->urls);
    struct buffer out = {0};
    struct published published;
    if (problem->text[0] || !decide(request, &out, &published, problem)) {
        buffer_free(&out);
        return say_problem(problem);
    }
    report_append_outcome(&out, &published);
    return print_and_free(&out, EXIT_FINE);
}

static int run(const struct arguments *arguments, enum decision_verb verb) {
    struct decision_request request = {.verb = verb};
    struct url_collection collection = {0};
    if (!read_terms(arguments, &request, &collection.problem)) {
        return say_problem(&collection.problem);
    }
    bool has_urls =
        operands_are_urls(arguments) &&
        operands_read(arguments, &(struct operand_reader){collect_url, .context = &collection});
    int status = has_urls ? decide_and_print(&request, &collection) : EXIT_ERROR;
    buffer_free(&collection.urls);
    return status;
}

static int run_add(const struct arguments *arguments) {
    return run(arguments, VERB_ADD);
}

static int run_remove(const struct arguments *arguments) {
    return run(arguments, VERB_REMOVE);
}

static int run_forget(const struct arguments *arguments) {
    return run(arguments, VERB_FORGET);
}

#define NOTE_OPTION                                                                                \
    { "note", "TEXT", .meaning = "why, for `urlsieve decisions`; it is never published" }
#define FOR_OPTION                                                                                 \
    { "for", "TIME", .meaning = "how long it holds, as in 7d (default: until it is forgotten)" }
#define ABOUT "With -, it reads one URL a line from stdin. If one URL is refused, nothing changes."

static const struct command_option add_options[] = {
    LIST_OPTION("the list's folder"),
    CATEGORY_OPTION("what they are (default: other)"),
    NOTE_OPTION,
    FOR_OPTION,
    {"force", .meaning = "list them even if they are protected"},
    {0},
};

const struct command add_command = {
    .name = "add",
    .usage = "--list LIST [OPTION]... URL... | -",
    .summary = "List URLs at once, whatever later builds say",
    .about = ABOUT,
    .options = add_options,
    .takes_operands = true,
    .run = run_add,
};

static const struct command_option remove_options[] = {
    LIST_OPTION("the list's folder"),
    NOTE_OPTION,
    FOR_OPTION,
    {"force", .meaning = "also delist the broader entries that cover them"},
    {0},
};

const struct command remove_command = {
    .name = "remove",
    .usage = "--list LIST [OPTION]... URL... | -",
    .summary = "Delist URLs at once, whatever later builds say",
    .about = ABOUT,
    .options = remove_options,
    .takes_operands = true,
    .run = run_remove,
};

static const struct command_option forget_options[] = {
    LIST_OPTION("the list's folder"),
    {0},
};

const struct command forget_command = {
    .name = "forget",
    .usage = "--list LIST URL... | -",
    .summary = "Take back an add or a remove, and let the feeds decide",
    .about = ABOUT,
    .options = forget_options,
    .takes_operands = true,
    .run = run_forget,
};
