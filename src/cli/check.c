#include "cli/arguments.h"
#include "cli/finding.h"
#include "cli/output.h"
#include "list/reader.h"
#include "native/system/clock.h"
#include "native/text/text.h"

#include <errno.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024,
    SHOWN_OF_TOO_LONG = 200
};

struct checker {
    struct reader *reader;
    bool as_json;
    int status;
    struct buffer out;
};

static void check_url(struct checker *checker, struct span url) {
    struct finding finding;
    reader_check(checker->reader, url, &finding);
    checker->status = status_after(checker->status, finding.verdict);
    url.length = url.length > URL_MAX_BYTES ? SHOWN_OF_TOO_LONG : url.length;
    (checker->as_json ? finding_append_json : finding_append_columns)(&checker->out, url, &finding);
}

static void check_line(struct checker *checker, struct span line) {
    line.length -= span_ends_with(line, SPAN("\r"));
    if (span_starts_with(line, SPAN("\xef\xbb\xbf"))) {
        line = span_from(line, 3);
    }
    if (span_trim(line).length) {
        check_url(checker, line);
    }
}

// Checks the lines that end in `input`. The rest waits in `pending`, up to just past the limit.
static void check_lines(struct checker *checker, struct span input, struct buffer *pending) {
    while (input.length) {
        size_t available = input.length;
        struct span line = span_take(&input, '\n');
        bool is_whole = line.length < available;
        if (pending->length || !is_whole) {
            buffer_append(pending, line.data,
                          pending->length > URL_MAX_BYTES + READ_BYTES ? 0 : line.length);
            line = buffer_span(pending);
        }
        if (is_whole) {
            check_line(checker, line);
            pending->length = 0;
        }
    }
}

// Answers after each read, so that a program can ask and wait.
static bool check_stdin(struct checker *checker) {
    char input[READ_BYTES];
    struct buffer pending = {0};
    bool ok = true;
    for (ssize_t count, total = 0; ok && (count = read(STDIN_FILENO, input, sizeof input));
         total += count) {
        if (count < 0) {
            say("cannot read stdin: %s", strerror(errno));
            ok = false;
        } else if (total == 0 && (uint8_t)input[0] >= 0xfe) {
            say("stdin is UTF-16; convert it first, as with `iconv -f UTF-16`");
            ok = false;
        } else {
            check_lines(checker, (struct span){input, (size_t)count}, &pending);
            checker->out.failed |= pending.failed;
            ok = print_buffer(&checker->out);
        }
    }
    check_line(checker, buffer_span(&pending));
    buffer_free(&pending);
    return ok;
}

static int run_check(const struct arguments *arguments) {
    const char *list = option_value(arguments, "list");
    if (!arguments->operand_count) {
        say("check needs URLs, or - to read them from stdin");
        return EXIT_ERROR;
    }
    struct problem problem;
    struct checker checker = {.reader = reader_open(list, &problem),
                              .as_json = option_is_given(arguments, "json")};
    if (!checker.reader) {
        return say_problem(&problem);
    }
    const struct manifest *manifest = reader_manifest(checker.reader);
    if (clock_now() > manifest->stale_at) {
        say("%s is stale: it was last built on %s", list,
            text_of_date(manifest->built_at / 1000).text);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < arguments->operand_count; i++) {
        if (strcmp(arguments->operands[i], "-") == 0) {
            ok = check_stdin(&checker);
        } else {
            check_url(&checker, span_of(arguments->operands[i]));
        }
    }
    reader_close(checker.reader);
    return print_and_free(&checker.out, ok ? checker.status : EXIT_ERROR);
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder, or a copy of its public/ folder"),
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
