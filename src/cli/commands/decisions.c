#include "store/decisions.h"
#include "cli/answers.h"
#include "cli/lists.h"
#include "cli/output.h"
#include "native/text/text.h"
#include "store/locked_list.h"

static const char *verb_of(const struct decision *decision) {
    return decision->delists ? "removed" : "added";
}

static void append_columns(void *out, const struct decision *decision) {
    buffer_append_span(out, span_of(verb_of(decision)));
    append_next_cell(out, entry_shown(&decision->entry));
    text_append_format(out, "\t%s",
                       decision->decided_at ? text_of_date(decision->decided_at).text : "undated");
    if (decision->ends_at) {
        text_append_format(out, "\tuntil %s", text_of_date(decision->ends_at).text);
    } else {
        buffer_append_span(out, SPAN("\tno end"));
    }
    if (decision->note.length) {
        append_next_cell(out, decision->note);
    }
    buffer_append_byte(out, '\n');
}

static void write_time(struct json *json, const char *key, int64_t seconds) {
    if (seconds) {
        json_string(json, key, text_of_time(seconds * 1000).text);
    } else {
        json_null(json, key);
    }
}

static void append_json(void *out, const struct decision *decision) {
    struct json json = json_begin(out);
    json_open_object(&json, NULL);
    json_string(&json, "decision", verb_of(decision));
    json_text(&json, "entry", entry_shown(&decision->entry));
    if (!decision->delists) {
        json_string(&json, "category", category_name(decision->category));
    }
    write_time(&json, "decidedAt", decision->decided_at);
    write_time(&json, "endsAt", decision->ends_at);
    json_text(&json, "note", decision->note);
    json_close_object(&json);
    json_end(&json);
}

static int run_decisions(const struct arguments *arguments) {
    struct problem problem;
    struct locked_list *list = open_store(arguments);
    if (!list) {
        return EXIT_ERROR;
    }
    struct buffer out = {0};
    decisions_each(&list->database,
                   option_is_given(arguments, "json") ? append_json : append_columns, &out);
    int status = database_check(&list->database, &problem) ? EXIT_FINE : say_problem(&problem);
    locked_list_close(list);
    return print_and_free(&out, status);
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder"),
    {"json", .meaning = "print JSON Lines"},
    {0},
};

const struct command decisions_command = {
    .name = "decisions",
    .usage = "--list LIST [--json]",
    .summary = "Show what was added and removed by hand",
    .about = "Prints added or removed, the entry, the date, the end and the note, between tabs.",
    .options = options,
    .run = run_decisions,
};
