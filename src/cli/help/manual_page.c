// urlsieve(1), in roff.
#include "cli/arguments.h"
#include "cli/help/help.h"
#include "native/text/text.h"

static const char opening[] =
    ".TH URLSIEVE 1 \"\" \"urlsieve " URLSIEVE_VERSION "\"\n.nh\n.ad l\n"
    ".SH NAME\nurlsieve \\- build, check and serve lists of dangerous URLs\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B URLSIEVE_SIGNING_KEY\nThe signing key, in place of the one in LIST/state/.\n"
    ".SH FILES\n"
    ".TP\n.I LIST/public/\nAll that clients fetch. Any web server can serve it.\n"
    ".TP\n.I LIST/state/\nThe signing key and the exact entries. Back it up, and never serve it.\n"
    ".TP\n.I PREFIX/share/urlsieve/default.ini\n"
    "Feeds that need no account, for build \\-\\-config.\n"
    ".SH SEE ALSO\nThe manual in\n.IR PREFIX/share/doc/urlsieve/ .\n";

// A line of text after the roff in `before`. "\&" keeps a first dot from starting a request.
static void append_line(struct buffer *out, const char *before, struct span text) {
    text_append_format(out, "%s\\&", before);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '-' || text.data[i] == '\\') {
            buffer_append_byte(out, '\\');
        }
        buffer_append_byte(out, text.data[i]);
    }
    buffer_append_byte(out, '\n');
}

static void append_paragraph(struct buffer *out, const char *text) {
    if (text) {
        append_line(out, ".PP\n", span_of(text));
    }
}

static void append_option(struct buffer *out, const struct command_option *option) {
    append_paragraph(out, option->heading);
    struct buffer text = {0};
    text_append_format(&text, "--%s %s", option->name, option->value ? option->value : "");
    append_line(out, ".TP\n.B ", buffer_span(&text));
    text.length = 0;
    option_append_meaning(&text, option);
    append_line(out, "", buffer_span(&text));
    out->failed |= text.failed;
    buffer_free(&text);
}

static void append_command(struct buffer *out, const struct command *command) {
    text_append_format(out, ".SS %s\n%s.\n", command->name, command->summary);
    append_paragraph(out, command->about);
    for (const struct command_option *option = command->options; option->name; option++) {
        append_option(out, option);
    }
    append_paragraph(out, command->exit_status);
}

void help_append_manual_page(struct buffer *out) {
    text_append_format(out, "%s.SH SYNOPSIS\n", opening);
    for (const struct command *const *command = commands; *command; command++) {
        text_append_format(out, ".B urlsieve %s\n", (*command)->name);
        append_line(out, "", span_of((*command)->usage));
        buffer_append_span(out, SPAN(".br\n"));
    }
    append_line(out, ".B urlsieve\n", SPAN("--help | --version"));
    buffer_append_span(out, SPAN(".SH COMMANDS\n"));
    for (const struct command *const *command = commands; *command; command++) {
        append_command(out, *command);
    }
    buffer_append_span(out, SPAN(closing));
}
