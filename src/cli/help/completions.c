// Completions for bash, zsh and fish.
#include "cli/help/help.h"
#include "native/text/text.h"

// For use between single quotes, as all three shells read them. `special` gets a backslash.
static void append_quotable(struct buffer *out, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            buffer_append_span(out, SPAN("'\"'\"'"));
            continue;
        }
        if (strchr(special, *text)) {
            buffer_append_byte(out, '\\');
        }
        buffer_append_byte(out, *text);
    }
}

static void append_bash_cases(struct buffer *out, const struct command *command) {
    static const char *const sources[] = {"-W ''", "-f", "-d"};
    for (const struct command_option *option = command->options; option->name; option++) {
        if (option->choices) {
            text_append_format(out, "    '%s --%s '*) source=(-W '%s') ;;\n", command->name,
                               option->name, option->choices);
        } else if (option->value) {
            text_append_format(out, "    '%s --%s '*) source=(%s) ;;\n", command->name,
                               option->name, sources[option->offer]);
        }
    }
    text_append_format(out, "    '%s '*' -'*) source=(-W '--help", command->name);
    for (const struct command_option *option = command->options; option->name; option++) {
        text_append_format(out, " --%s", option->name);
    }
    text_append_format(out, "') ;;\n    '%s '*) source=(%s) ;;\n", command->name,
                       sources[command->offer]);
}

void help_append_bash(struct buffer *out) {
    buffer_append_span(out,
                       SPAN("_urlsieve() {\n"
                            "    local word=$2 previous=$3 source=(-W '')\n"
                            "    # Bash makes three words of --option=value.\n"
                            "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                            "    case \"${COMP_WORDS[*]:1:COMP_CWORD > 1} $previous $word\" in\n"
                            "    ' '*' -'*) source=(-W '--help --version') ;;\n"
                            "    ' '* | 'help help '*) source=(-W '"));
    for (const struct command *const *command = commands; *command; command++) {
        text_append_format(out, " %s", (*command)->name);
    }
    buffer_append_span(out, SPAN("') ;;\n"));
    for (const struct command *const *command = commands; *command; command++) {
        append_bash_cases(out, *command);
    }
    buffer_append_span(out,
                       SPAN("    esac\n"
                            "    [[ ${source[0]} == -W ]] || compopt -o filenames 2>/dev/null\n"
                            "    mapfile -t COMPREPLY < <(compgen \"${source[@]}\" -- \"$word\")\n"
                            "}\ncomplete -F _urlsieve urlsieve\n"));
}

static void append_zsh_case(struct buffer *out, const struct command *command) {
    static const char *const actions[] = {" ", "_files", "_files -/"};
    text_append_format(out, "%s) _arguments --help \\\n", command->name);
    for (const struct command_option *option = command->options; option->name; option++) {
        text_append_format(out, "    '*--%s%s[", option->name, option->value ? "=" : "");
        append_quotable(out, option->meaning, "[]");
        buffer_append_byte(out, ']');
        if (option->choices) {
            text_append_format(out, ":%s:(%s)", option->name, option->choices);
        } else if (option->value) {
            text_append_format(out, ":%s:%s", option->name, actions[option->offer]);
        }
        buffer_append_span(out, SPAN("' \\\n"));
    }
    if (command->offer) {
        text_append_format(out, "    '*:argument:%s' \\\n", actions[command->offer]);
    }
    buffer_append_span(out, SPAN("    ;;\n"));
}

void help_append_zsh(struct buffer *out) {
    buffer_append_span(out, SPAN("#compdef urlsieve\n\nlocal -a described=(\n"));
    for (const struct command *const *command = commands; *command; command++) {
        text_append_format(out, "    '%s:", (*command)->name);
        append_quotable(out, (*command)->summary, "");
        buffer_append_span(out, SPAN("'\n"));
    }
    buffer_append_span(out, SPAN(")\nif ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
                                 "    _describe command described\n    return\nfi\n"
                                 "shift words\n((CURRENT--))\ncase $words[1] in\n"));
    for (const struct command *const *command = commands; *command; command++) {
        append_zsh_case(out, *command);
    }
    buffer_append_span(out, SPAN("esac\n"));
}

#define FISH_WITHIN "complete -c urlsieve -n '__fish_seen_subcommand_from %s'"

static void append_fish_command(struct buffer *out, const struct command *command) {
    static const char *const offers[] = {" -x", " -r -F", " -x -a '(__fish_complete_directories)'"};
    text_append_format(out, "complete -c urlsieve -n __fish_use_subcommand -a %s -d '",
                       command->name);
    append_quotable(out, command->summary, "");
    buffer_append_span(out, SPAN("'\n"));
    if (command->offer == OFFER_FILES) {
        text_append_format(out, FISH_WITHIN " -F\n", command->name);
    }
    for (const struct command_option *option = command->options; option->name; option++) {
        text_append_format(out, FISH_WITHIN " -l %s", command->name, option->name);
        if (option->choices) {
            text_append_format(out, " -x -a '%s'", option->choices);
        } else if (option->value) {
            buffer_append_span(out, span_of(offers[option->offer]));
        }
        buffer_append_span(out, SPAN(" -d '"));
        append_quotable(out, option->meaning, "");
        buffer_append_span(out, SPAN("'\n"));
    }
}

void help_append_fish(struct buffer *out) {
    buffer_append_span(out, SPAN("complete -c urlsieve -f -l help\n"
                                 "complete -c urlsieve -n __fish_use_subcommand -l version\n"));
    for (const struct command *const *command = commands; *command; command++) {
        append_fish_command(out, *command);
    }
}
