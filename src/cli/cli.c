#include "cli/cli.h"

#include "native/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

void say(const char *format, ...) {
    struct problem message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    struct buffer line = {0};
    text_append_printable(&line, span_of(message.text));
    struct span text = line.failed ? SPAN("out of memory") : buffer_span(&line);
    fprintf(stderr, "urlsieve: %.*s\n", (int)text.length, text.data);
    buffer_free(&line);
}

int say_problem(const struct problem *problem) {
    say("%s", problem->text);
    return EXIT_ERROR;
}

int next_option(int argc, char **argv, const struct option *options) {
    opterr = 0;
    int option = getopt_long(argc, argv, ":", options, NULL);
    if (option == ':' || (option != -1 && option != '?' && optarg && !optarg[0])) {
        const char *given = argv[optind - 1];
        say("%s needs a value", given[0] ? given : argv[optind - 2]);
        return '?';
    }
    if (option == '?') {
        bool is_long = optopt == 0 || span_starts_with(span_of(argv[optind - 1]), SPAN("--"));
        say("%s has no option %s; see `urlsieve %s --help`", argv[0],
            is_long ? argv[optind - 1] : (char[]){'-', (char)optopt, '\0'}, argv[0]);
    }
    return option;
}

bool require_list(const char *command, const char *list) {
    if (!list) {
        say("%s needs --list LIST, the list's folder", command);
    }
    return list;
}

bool read_category(const char *name, enum category *category) {
    bool ok = category_from_name(span_of(name), category);
    if (!ok) {
        say("--category is phishing, malware, scam or other, not \"%s\"", name);
    }
    return ok;
}

bool read_list_options(int argc, char **argv, const char *flag, struct list_options *given) {
    const struct option options[] = {
        {"list", required_argument, NULL, 'l'},
        {flag, no_argument, NULL, 'f'},
        {0},
    };
    *given = (struct list_options){0};
    for (int option; (option = next_option(argc, argv, options)) != -1;) {
        if (option == '?') {
            return false;
        }
        given->has_flag |= option == 'f';
        given->list = option == 'l' ? optarg : given->list;
    }
    given->arguments = argv + optind;
    given->count = argc - optind;
    return require_list(argv[0], given->list);
}

bool print_buffer(struct buffer *out) {
    struct span text = buffer_span(out);
    errno = ENOMEM;
    bool ok = !out->failed && fwrite(text.data, 1, text.length, stdout) == text.length &&
              fflush(stdout) == 0;
    if (!ok) {
        say("cannot write the output: %s", strerror(errno));
    }
    out->length = 0;
    return ok;
}

int print_and_free(struct buffer *out, int status) {
    bool ok = print_buffer(out);
    buffer_free(out);
    return ok ? status : EXIT_ERROR;
}
