#include "feed/guess/guess.h"

#include "feed/formats/formats.h"
#include "feed/guess/column_choice.h"
#include "feed/guess/json_signs.h"
#include "feed/guess/line_signs.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    // This many URLs in a row do not have the same number of commas by chance.
    SUSPICIOUS_ROWS = 8,
    // So many plain entries outweigh a line that defangs or has prose, and make a file a list.
    PLAIN_LINES_PER_SIGN = 10,
    // A table may have a defanged line outside its rows for so many rows, as in a cell with breaks.
    ROWS_PER_STRAY_LINE = 20,
};

static bool is_report(const struct reading *reading, struct line_signs signs) {
    if (!signs.defanged || reading->purpose != FOR_THREATS) {
        return false;
    }
    bool was_list = plan_has(reading->stored_plan, "lines", "");
    bool was_report = plan_has(reading->stored_plan, "report", "");
    if (was_list != was_report && (was_report || signs.plain * 2 >= signs.lines)) {
        return was_report;
    }
    size_t prose = signs.prose_within * PLAIN_LINES_PER_SIGN +
                   (signs.has_only_title && signs.plain > 1 ? 0 : signs.prose_above);
    return prose && signs.plain <= (signs.defanged + prose) * PLAIN_LINES_PER_SIGN;
}

static bool is_table(const struct reading *reading, const struct layout *layout) {
    bool is_asked_for = reading->source->column || reading->source->separator;
    return layout->is_stored || layout->names_addresses || layout->plain_rows * 2 > layout->rows ||
           (layout->full_rows && layout->full_rows == layout->rows && layout->header_line) ||
           (layout->full_rows * 2 > layout->rows && is_asked_for);
}

// Prose has commas too, and a report may hold a table.
static bool fills_file(const struct input *input, const struct layout *layout) {
    struct line_signs signs = line_signs_of(input, layout);
    size_t lines = signs.lines < LAYOUT_ROWS ? signs.lines : LAYOUT_ROWS;
    return signs.defanged_outside_rows * ROWS_PER_STRAY_LINE <= layout->full_rows &&
           (layout->separator != '|' || signs.prose_outside_rows <= 1) &&
           (layout->names_addresses || layout->full_rows * 2 > lines);
}

// Refuses a list whose lines may as well be rows.
static bool check_one_column(struct reading *reading, const struct layout *layout,
                             struct line_signs signs) {
    if (layout->full_rows && layout->full_rows == layout->rows &&
        (layout->rows >= SUSPICIOUS_ROWS || layout->named_rows == layout->rows ||
         (layout->rows > 1 && !layout->parameter_rows))) {
        return reading_fail(reading, FEED_AMBIGUOUS, 0,
                            "the \"%c\" on every line may be part of a URL or may end it; give "
                            "--format lines or --format csv",
                            layout->separator);
    }
    return signs.paired * 2 <= signs.listed || reading->purpose != FOR_THREATS ||
           reading_fail(reading, FEED_AMBIGUOUS, signs.first_pair_line,
                        "lines hold several URLs or hosts, as in \"%.*s\"; give --column NUMBER to "
                        "read one of them, or --format lines to list them all",
                        reading_excerpt_length(signs.first_pair), signs.first_pair.data);
}

static enum format guess_format(const struct input *input, const struct layout *layout,
                                struct line_signs signs, bool starts_as_json) {
    const struct reading *reading = input->reading;
    bool may_be_report = is_report(reading, signs);
    // JSON that has lost its start must not pass for a list.
    if (starts_as_json || signs.has_json_key) {
        return may_be_report && signs.prose_within ? FORMAT_REPORT : FORMAT_JSON;
    }
    if (signs.rule_format == FORMAT_LINES && is_table(reading, layout) &&
        (!may_be_report || reading->source->column || fills_file(input, layout))) {
        return layout->separator == '\t' ? FORMAT_TSV : FORMAT_CSV;
    }
    return may_be_report ? FORMAT_REPORT : signs.rule_format;
}

bool guess_plan(const struct input *input, struct plan *plan, struct survey **survey) {
    struct reading *reading = input->reading;
    struct layout layout = {0};
    struct line_signs signs = line_signs_of(input, &layout);
    bool starts_as_json = json_signs_find_start(input, &plan->header_line);
    plan->is_literal =
        reading->source->format && format_from_name(reading->source->format, &plan->format);
    if (plan->is_literal ? plan->format == FORMAT_CSV || plan->format == FORMAT_TSV
                         : !starts_as_json && signs.rule_format == FORMAT_LINES) {
        layout = layout_find(input);
    }
    if (!plan->is_literal) {
        plan->format = guess_format(input, &layout, signs, starts_as_json);
    }
    if (plan->format <= FORMAT_RPZ) {
        bool is_guessed_list = plan->format == FORMAT_LINES && !plan->is_literal;
        plan->header_line = is_guessed_list ? signs.title_line : 0;
        plan->has_bullets = signs.bulleted > 1 && signs.bulleted * 2 > signs.listed;
        snprintf(plan->sinkhole, sizeof plan->sinkhole, "%.*s", (int)signs.sinkhole.length,
                 signs.sinkhole.data);
        return !is_guessed_list || check_one_column(reading, &layout, signs);
    }
    if (plan->format == FORMAT_REPORT) {
        return true;
    }
    plan->columns = columns_new(reading);
    *survey = calloc(1, sizeof **survey);
    if (!plan->columns || !*survey) {
        return reading_fail_memory(reading);
    }
    (*survey)->columns = plan->columns;
    if (plan->format >= FORMAT_JSON) {
        return json_signs_refine_plan(input, plan, *survey) &&
               (plan->format != FORMAT_JSON || column_choice_make(*survey, input->is_last));
    }
    plan->separator = layout.separator;
    plan->header_line = layout.header_line;
    plan->width = layout.width;
    plan->hash_is_data = layout.tagged_rows * 2 > layout.rows;
    table_name_columns(input, plan);
    table_preview(input, plan, survey_row, *survey);
    return column_choice_make(*survey, input->is_last);
}
