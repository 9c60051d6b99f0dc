#include "cli/arguments.h"

#include "cli/output.h"

#include <getopt.h>

// getopt_long returns an option's place in the table plus this, which is no character.
enum {
    FIRST_OPTION = 256
};

const char *option_value_at(const struct arguments *arguments, const char *name, size_t index) {
    const struct given_option *given = BUFFER_ITEMS(&arguments->options, struct given_option);
    for (size_t i = 0; i < BUFFER_COUNT(&arguments->options, struct given_option); i++) {
        if (strcmp(given[i].option->name, name) == 0 && index-- == 0) {
            return given[i].value;
        }
    }
    return NULL;
}

static void append_choices(struct buffer *out, const struct command_option *option) {
    for (struct span rest = span_of(option->choices); rest.length;) {
        buffer_append_span(out, span_take(&rest, ' '));
        if (rest.length) {
            bool is_before_last = span_find(rest, ' ') == rest.length;
            buffer_append_span(out, is_before_last ? SPAN(" or ") : SPAN(", "));
        }
    }
}

void option_append_meaning(struct buffer *out, const struct command_option *option) {
    buffer_append_span(out, span_of(option->meaning));
    if (option->choices) {
        buffer_append_span(out, SPAN(": "));
        append_choices(out, option);
    }
    if (option->may_repeat) {
        buffer_append_span(out, SPAN("; may repeat"));
    }
}

static bool check_choice(const struct command_option *option, const char *value) {
    for (struct span rest = span_of(option->choices); rest.length;) {
        if (span_equals_any_case(span_of(value), span_take(&rest, ' '))) {
            return true;
        }
    }
    struct buffer choices = {0};
    append_choices(&choices, option);
    say("--%s is %.*s, not \"%s\"", option->name, (int)choices.length, buffer_span(&choices).data,
        value);
    buffer_free(&choices);
    return false;
}

static bool is_link(struct span text) {
    return span_starts_with_any_case(text, SPAN("https://")) ||
           span_starts_with_any_case(text, SPAN("http://"));
}

static bool take_option(struct arguments *arguments, const struct command_option *option,
                        const char *value) {
    const char *earlier = option_value(arguments, option->name);
    if (option->value && !value[0]) {
        say("--%s needs a value", option->name);
        return false;
    }
    if (earlier && !option->may_repeat && strcmp(earlier, value) != 0) {
        say("--%s is given twice, as \"%s\" and \"%s\", but takes one value", option->name, earlier,
            value);
        return false;
    }
    // The link itself is not repeated, since it may hold a token.
    if (option->offer == OFFER_FOLDERS && is_link(span_of(value))) {
        say("--%s takes a folder on this machine. For a list's link, run `npx urlsieve "
            "check|scan|info --list LINK`",
            option->name);
        return false;
    }
    buffer_append(&arguments->options, &(struct given_option){option, value},
                  sizeof(struct given_option));
    return !option->choices || check_choice(option, value);
}

static void say_unknown_option(char **argv) {
    const char *last = argv[optind - 1];
    const char letter[] = {'-', (char)optopt, '\0'};
    bool is_long = optopt == 0 || span_starts_with(span_of(last), SPAN("--"));
    say("%s has no option %s; see `urlsieve %s --help`", argv[0], is_long ? last : letter, argv[0]);
}

static bool read_options(struct arguments *arguments, const struct command *command, int argc,
                         char **argv, const struct option *table) {
    opterr = 0;
    for (int found; (found = getopt_long(argc, argv, ":", table, NULL)) != -1;) {
        if (found == '?') {
            say_unknown_option(argv);
            return false;
        }
        const struct command_option *option =
            &command->options[(found == ':' ? optopt : found) - FIRST_OPTION];
        if (!take_option(arguments, option, found != ':' && option->value ? optarg : "")) {
            return false;
        }
    }
    arguments->operands = argv + optind;
    arguments->operand_count = (size_t)(argc - optind);
    return true;
}

static bool check_complete(const struct arguments *arguments, const struct command *command) {
    if (arguments->operand_count && !command->takes_operands) {
        say("%s takes no argument such as \"%s\"; see `urlsieve %s --help`", command->name,
            arguments->operands[0], command->name);
        return false;
    }
    for (const struct command_option *option = command->options; option->name; option++) {
        if (option->is_required && !option_is_given(arguments, option->name)) {
            struct buffer meaning = {0};
            option_append_meaning(&meaning, option);
            say("%s needs --%s %s, %.*s", command->name, option->name, option->value,
                (int)meaning.length, buffer_span(&meaning).data);
            buffer_free(&meaning);
            return false;
        }
    }
    return true;
}

bool arguments_read(struct arguments *arguments, const struct command *command, int argc,
                    char **argv) {
    *arguments = (struct arguments){.command = command};
    struct buffer table = {0};
    for (int i = 0; command->options[i].name; i++) {
        const struct option option = {command->options[i].name,
                                      command->options[i].value ? required_argument : no_argument,
                                      NULL, FIRST_OPTION + i};
        buffer_append(&table, &option, sizeof option);
    }
    buffer_append(&table, &(struct option){0}, sizeof(struct option));
    bool has_room =
        !table.failed && buffer_reserve(&arguments->options, argc * sizeof(struct given_option));
    if (!has_room) {
        say("out of memory");
    }
    bool ok = has_room &&
              read_options(arguments, command, argc, argv, BUFFER_ITEMS(&table, struct option)) &&
              check_complete(arguments, command);
    buffer_free(&table);
    return ok;
}

void arguments_free(struct arguments *arguments) {
    buffer_free(&arguments->options);
}
