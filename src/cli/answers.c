#include "cli/answers.h"

#include "cli/command.h"
#include "core/url/escape.h"
#include "native/text/text.h"

// A spreadsheet would run a cell that starts with one of these.
#define FORMULA_STARTS "=+-@\""

void append_cell(struct buffer *out, struct span text) {
    if (text.length && is_one_of(text.data[0], FORMULA_STARTS)) {
        append_escaped(out, span_first(text, 1), FORMULA_STARTS);
        text = span_from(text, 1);
    }
    text_append_printable(out, text);
}

void append_next_cell(struct buffer *out, struct span text) {
    buffer_append_byte(out, '\t');
    append_cell(out, text);
}

static void append_reason(struct buffer *out, const struct finding *finding) {
    append_next_cell(out, finding->entry);
    append_next_cell(out, span_of(category_name(finding->category)));
    for (size_t i = 0; i < finding->feed_count; i++) {
        buffer_append_byte(out, i ? ',' : '\t');
        append_cell(out, finding->feeds[i]);
    }
    append_next_cell(out, span_of(text_of_date(finding->since).text));
    if (finding->is_widened) {
        buffer_append_span(out, SPAN("\twidened"));
    }
    if (finding->target.length) {
        buffer_append_span(out, SPAN("\ttarget="));
        text_append_printable(out, finding->target);
    }
}

void answer_append_columns(struct buffer *out, struct span url, const struct answer *answer) {
    const struct finding *finding = &answer->finding;
    buffer_append_span(out, span_of(verdict_name(finding->verdict)));
    append_next_cell(out, url);
    if (finding->verdict == VERDICT_LISTED) {
        append_reason(out, finding);
    } else if (finding->cause) {
        append_next_cell(out, span_of(finding->cause));
    }
    if (answer->list) {
        buffer_append_span(out, SPAN("\tlist="));
        text_append_printable(out, span_of(answer->list));
    }
    buffer_append_byte(out, '\n');
}

static void write_reason(struct json *json, const struct finding *finding) {
    json_text(json, "entry", finding->entry);
    json_string(json, "category", category_name(finding->category));
    json_open_array(json, "feeds");
    for (size_t i = 0; i < finding->feed_count; i++) {
        json_text(json, NULL, finding->feeds[i]);
    }
    json_close_array(json);
    json_string(json, "since", text_of_date(finding->since).text);
    if (finding->is_widened) {
        json_bool(json, "widened", true);
    }
}

void answer_write_members(struct json *json, struct span url, const struct answer *answer) {
    const struct finding *finding = &answer->finding;
    json_text(json, "url", url);
    json_string(json, "verdict", verdict_name(finding->verdict));
    if (finding->verdict == VERDICT_LISTED) {
        write_reason(json, finding);
    } else if (finding->verdict == VERDICT_UNCONFIRMED) {
        json_string(json, "cause", finding->cause);
    }
    if (finding->target.length) {
        json_text(json, "target", finding->target);
    }
    if (answer->list) {
        json_string(json, "list", answer->list);
    }
}

int status_after(int status, enum verdict verdict) {
    if (verdict == VERDICT_LISTED || status == EXIT_ATTENTION) {
        return EXIT_ATTENTION;
    }
    return verdict == VERDICT_CLEAN ? status : EXIT_ERROR;
}
