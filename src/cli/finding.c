#include "cli/finding.h"

#include "cli/arguments.h"
#include "cli/output.h"
#include "core/url/escape.h"
#include "native/text/text.h"

// A spreadsheet would run a cell that starts like a formula.
static void append_cell(struct buffer *out, char separator, struct span text) {
    buffer_append_byte(out, separator);
    size_t formula = text.length && is_one_of(text.data[0], "=+-@\"");
    if (formula) {
        append_escaped(out, span_first(text, 1), "=+-@\"");
    }
    text_append_printable(out, span_from(text, formula));
}

void finding_append_columns(struct buffer *out, struct span url, const struct finding *finding) {
    buffer_append_span(out, span_of(verdict_name(finding->verdict)));
    append_cell(out, '\t', url);
    if (finding->verdict == VERDICT_LISTED) {
        append_cell(out, '\t', finding->entry);
        append_cell(out, '\t', span_of(category_name(finding->category)));
        for (size_t i = 0; i < finding->feed_count; i++) {
            append_cell(out, i ? ',' : '\t', finding->feeds[i]);
        }
        append_cell(out, '\t', span_of(text_of_date(finding->since).text));
    } else if (finding->cause) {
        append_cell(out, '\t', span_of(finding->cause));
    }
    buffer_append_byte(out, '\n');
}

static void append_member(struct buffer *out, struct span prefix, struct span text) {
    buffer_append_span(out, prefix);
    text_append_json(out, text);
}

void finding_append_json(struct buffer *out, struct span url, const struct finding *finding) {
    append_member(out, SPAN("{\"url\":"), url);
    append_member(out, SPAN(",\"verdict\":"), span_of(verdict_name(finding->verdict)));
    if (finding->verdict == VERDICT_LISTED) {
        append_member(out, SPAN(",\"entry\":"), finding->entry);
        append_member(out, SPAN(",\"category\":"), span_of(category_name(finding->category)));
        buffer_append_span(out, SPAN(",\"feeds\":["));
        for (size_t i = 0; i < finding->feed_count; i++) {
            append_member(out, i ? SPAN(",") : SPAN(""), finding->feeds[i]);
        }
        append_member(out, SPAN("],\"since\":"), span_of(text_of_date(finding->since).text));
    } else if (finding->verdict == VERDICT_UNCONFIRMED) {
        append_member(out, SPAN(",\"cause\":"), span_of(finding->cause));
    }
    buffer_append_span(out, SPAN("}\n"));
}

int status_after(int status, enum verdict verdict) {
    if (verdict == VERDICT_LISTED || status == EXIT_ATTENTION) {
        return EXIT_ATTENTION;
    }
    return verdict == VERDICT_CLEAN ? status : EXIT_ERROR;
}
