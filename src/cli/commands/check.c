#include "cli/answers.h"
#include "cli/lists.h"
#include "cli/operands.h"
#include "cli/output.h"

enum {
    SHOWN_OF_TOO_LONG = 200
};

struct checker {
    struct list_set lists;
    bool as_json;
    int status;
    struct buffer out;
};

static void check_line(void *context, const struct stream_line *line) {
    struct checker *checker = context;
    if (line->is_continuation) {
        return;
    }
    struct answer answer;
    struct span url = line->text;
    list_set_check_typed(&checker->lists, url, &answer);
    // An empty line is answered, so that a program which asks and waits goes on, but it is no
    // error.
    bool is_empty_line =
        answer.finding.verdict == VERDICT_INVALID && line->number && !span_trim(url).length;
    if (!is_empty_line) {
        checker->status = status_after(checker->status, answer.finding.verdict);
    }
    if (url.length > URL_MAX_BYTES) {
        url.length = SHOWN_OF_TOO_LONG;
    }
    if (!checker->as_json) {
        answer_append_columns(&checker->out, url, &answer);
        return;
    }
    struct json json = json_begin(&checker->out);
    json_open_object(&json, NULL);
    answer_write_members(&json, url, &answer);
    json_close_object(&json);
    json_end(&json);
}

static void take_new_versions(void *checker) {
    list_set_refresh(&((struct checker *)checker)->lists);
}

static bool print_answers(void *checker) {
    return print_buffer(&((struct checker *)checker)->out);
}

static int run_check(const struct arguments *arguments) {
    struct checker checker = {.as_json = option_is_given(arguments, "json")};
    const struct operand_reader reader = {check_line, take_new_versions, print_answers, &checker};
    bool ok = operands_are_urls(arguments) && open_lists(arguments, &checker.lists) &&
              operands_read(arguments, &reader);
    list_set_free(&checker.lists);
    return print_and_free(&checker.out, ok ? checker.status : EXIT_ERROR);
}

static const struct command_option options[] = {
    LISTS_OPTION,
    {"json", .meaning = "print JSON Lines"},
    {0},
};

const struct command check_command = {
    .name = "check",
    .usage = "--list LIST [--json] URL... | -",
    .summary = "Check URLs; - reads one a line from stdin",
    .about =
        "Prints VERDICT, URL and, for a listed URL, entry, category, feeds and date, between tabs.",
    .exit_status = "Exit status: 0 all clean; 1 something listed; 2 an error or an invalid URL, "
                   "and nothing listed.",
    .options = options,
    .takes_operands = true,
    .run = run_check,
};
