#include "feed/guess/json_signs.h"

#include "feed/formats/formats.h"
#include "feed/formats/json_rows.h"
#include "feed/values/cell.h"
#include "feed/values/words.h"

enum {
    MAX_PREAMBLE_LINES = 30,
    UUID_BYTES = 36,
};

static bool starts_json(struct span text) {
    text = span_trim(text);
    if (text.length < 2 || !is_one_of(text.data[0], "{[")) {
        return span_equals(text, SPAN("{")) || span_equals(text, SPAN("["));
    }
    // "[Adblock Plus]" and "[2001:db8::1]" open with a bracket too.
    struct span rest = span_trim(span_from(text, 1));
    size_t digits = 0;
    while (digits + 1 < rest.length && ascii_is_digit(rest.data[digits])) {
        digits++;
    }
    return is_one_of(rest.data[digits], digits ? "," : "\"{}[]/") ||
           span_starts_with(rest, SPAN("null"));
}

bool json_signs_find_start(const struct input *input, uint64_t *lines_above) {
    struct span text = input->text;
    for (uint64_t count = 0; count < MAX_PREAMBLE_LINES && text.length; count++) {
        if (starts_json(text)) {
            *lines_above = count;
            return true;
        }
        struct span line = span_trim(span_take(&text, '\n'));
        if (line.length && !line_is_comment(line) && cell_is_entry(input->reading, line, NULL)) {
            break;
        }
    }
    return false;
}

struct json_signs {
    struct survey *survey;
    size_t rows;
    bool is_stix, is_misp, is_misp_manifest, has_error, has_list;
};

static bool reports_error(const struct field *field) {
    if (words_any(field->name, " error errors message ")) {
        return field->value.length && !words_is(field->value, " false 0 ok success ");
    }
    return words_all(field->name, " status code ") && field->value.length == 3 &&
           is_one_of(field->value.data[0], "45");
}

static bool note_signs(void *context, const struct feed_row *row) {
    struct json_signs *signs = context;
    struct span type = feed_row_value(row, "type");
    signs->is_stix |= span_equals(type, SPAN("bundle")) || feed_row_field(row, "spec_version") ||
                      (span_equals(type, SPAN("indicator")) && feed_row_field(row, "pattern"));
    signs->is_misp |= misp_is_attribute(row);
    signs->is_misp_manifest |= row->key.length == UUID_BYTES && feed_row_field(row, "info");
    signs->rows += !row->is_aside;
    for (const struct field *field = row->fields;
         field < row->fields + row->count && signs->rows <= 1; field++) {
        signs->has_error |= reports_error(field);
        signs->has_list |=
            field->role == ROLE_THREAT || (field->in_list && field->role <= ROLE_THREAT);
    }
    return survey_row(signs->survey, row);
}

bool json_signs_refine_plan(const struct input *input, struct plan *plan, struct survey *survey) {
    struct reading *reading = input->reading;
    struct input sample = {reading, input->text, .is_last = true};
    input_skip_lines(&sample, plan->header_line);
    struct json_signs signs = {.survey = survey};
    if (!json_rows_read(&sample, plan->columns, !input->is_last, note_signs, &signs)) {
        return false;
    }
    if (signs.is_misp_manifest && !signs.is_misp && !reading->member) {
        return reading_fail(reading, FEED_AMBIGUOUS, 0,
                            "this is a MISP feed's manifest, which only names its events; give the "
                            "events' own files (UUID.json), an archive of them, or a MISP export");
    }
    bool is_open = !reading->source->format && !reading->source->column;
    if (is_open && (signs.is_misp_manifest || signs.is_stix || signs.is_misp)) {
        plan->format = signs.is_stix ? FORMAT_STIX : FORMAT_MISP;
    }
    // Such a reply often links to the service's own documentation.
    struct span reply = span_trim(input->text);
    return plan->format != FORMAT_JSON || !input->is_last || signs.rows > 1 || !signs.has_error ||
           signs.has_list ||
           reading_fail(reading, FEED_BROKEN, 0, "this is an error reply and not a feed: %.*s",
                        reading_excerpt_length(reply), reply.data);
}
