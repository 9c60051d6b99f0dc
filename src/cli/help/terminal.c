// What --help prints.
#include "cli/arguments.h"
#include "cli/help/help.h"
#include "native/text/text.h"

enum {
    WIDTH = 80
};

void help_append_overview(struct buffer *out) {
    buffer_append_span(out, SPAN("Usage: urlsieve COMMAND [ARGUMENT]...\n\n"));
    for (const struct command *const *command = commands; *command; command++) {
        text_append_format(out, "  %-11s%s\n", (*command)->name, (*command)->summary);
    }
    buffer_append_span(out, SPAN("\nFor example:\n"
                                 "  urlsieve build phishing.txt --list mylist\n"
                                 "  urlsieve check --list mylist https://login.example/\n\n"
                                 "`urlsieve COMMAND --help` tells more.\n"));
}

// The line is already filled up to `indent`. None starts with "--", which would look like an
// option.
static void append_wrapped(struct buffer *out, struct span text, size_t indent) {
    for (size_t column = indent; text.length;) {
        struct span word = span_take(&text, ' ');
        if (column + word.length >= WIDTH && !span_starts_with(word, SPAN("--"))) {
            text_append_format(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            buffer_append_byte(out, ' ');
            column++;
        }
        buffer_append_span(out, word);
        column += word.length;
    }
    buffer_append_byte(out, '\n');
}

static void append_paragraph(struct buffer *out, const char *text) {
    if (text) {
        buffer_append_byte(out, '\n');
        append_wrapped(out, span_of(text), 0);
    }
}

static size_t width_of(const struct command_option *option) {
    return strlen("  --") + strlen(option->name) + (option->value ? 1 + strlen(option->value) : 0);
}

static void append_options(struct buffer *out, const struct command_option *options) {
    size_t indent = 0;
    for (const struct command_option *option = options; option->name; option++) {
        indent = width_of(option) + 2 > indent ? width_of(option) + 2 : indent;
    }
    struct buffer meaning = {0};
    for (const struct command_option *option = options; option->name; option++) {
        if (option == options && !option->heading) {
            buffer_append_byte(out, '\n');
        }
        append_paragraph(out, option->heading);
        text_append_format(out, "  --%s%s%s%*s", option->name, option->value ? " " : "",
                           option->value ? option->value : "", (int)(indent - width_of(option)),
                           "");
        meaning.length = 0;
        option_append_meaning(&meaning, option);
        append_wrapped(out, buffer_span(&meaning), indent);
    }
    out->failed |= meaning.failed;
    buffer_free(&meaning);
}

void help_append_command(struct buffer *out, const struct command *command) {
    text_append_format(out, "Usage: urlsieve %s %s\n\n%s.\n", command->name, command->usage,
                       command->summary);
    append_paragraph(out, command->about);
    append_options(out, command->options);
    append_paragraph(out, command->exit_status);
}
