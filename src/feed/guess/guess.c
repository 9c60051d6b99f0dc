#include "feed/guess/guess.h"

#include "feed/formats/formats.h"
#include "feed/guess/column_choice.h"
#include "feed/guess/layout.h"
#include "feed/values/indicators.h"
#include "feed/values/verdicts.h"

#include <stdlib.h>

enum {
    // This many URLs in a row do not have the same number of commas by chance.
    SUSPICIOUS_ROWS = 8,
    // So many plain entries outweigh a line that defangs or has prose, and make a file a list.
    PLAIN_LINES_PER_SIGN = 10,
};

// The lines of the sample, by kind.
struct text_signs {
    size_t lines, plain, defanged;
    size_t prose_above, prose_within; // before and after the first line with a link or JSON
    bool has_only_title;
    size_t prose_outside_rows, defanged_outside_rows;
};

static struct text_signs signs_of(const struct input *input, const struct layout *layout) {
    struct input sample = input_sample(input);
    struct text_signs signs = {0};
    bool has_begun = false, follows_bullet = false;
    for (struct span line; signs.lines < SAMPLE_LINES && input_next_filled_line(&sample, &line);) {
        enum line_kind kind = line_kind_of(input->reading, line);
        // Below a bullet, "#" starts a heading in Markdown and no comment.
        if (kind == LINE_COMMENT && !(follows_bullet && line.data[0] == '#')) {
            continue;
        }
        bool defangs = indicators_has_defanged(input->reading, line);
        bool is_outside =
            sample.line < layout->header_line || span_find(line, layout->separator) == line.length;
        bool is_prose = (kind == LINE_PROSE || kind == LINE_COMMENT) &&
                        (!has_begun || section_under(line) == SECTION_OTHER ||
                         section_under(line) == SECTION_BLOCKED);
        has_begun |= defangs || kind == LINE_LISTED || is_one_of(line.data[0], "{[");
        follows_bullet = is_one_of(line.data[0], "-*");
        signs.lines += kind != LINE_OTHER || defangs;
        signs.plain += kind == LINE_LISTED && !defangs;
        signs.defanged += defangs;
        signs.defanged_outside_rows += defangs && is_outside;
        signs.prose_outside_rows += is_prose && is_outside;
        signs.prose_within += is_prose && has_begun;
        if (is_prose && !has_begun) {
            signs.has_only_title = !signs.prose_above++ && !is_one_of(line.data[0], "#=") &&
                                   !is_one_of(line.data[line.length - 1], ".:");
        }
    }
    return signs;
}

static bool is_report(const struct reading *reading, struct text_signs signs) {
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
static bool fills_file(const struct layout *layout, struct text_signs signs) {
    size_t lines = signs.lines < LAYOUT_ROWS ? signs.lines : LAYOUT_ROWS;
    return signs.defanged_outside_rows * 20 <= layout->full_rows &&
           (layout->separator != '|' || signs.prose_outside_rows <= 1) &&
           (layout->names_addresses || layout->full_rows * 2 > lines);
}

static bool check_no_table(struct reading *reading, const struct layout *layout) {
    bool is_regular = layout->full_rows && layout->full_rows == layout->rows;
    return !is_regular ||
           (layout->rows < SUSPICIOUS_ROWS && layout->named_rows < layout->rows &&
            (layout->rows == 1 || layout->parameter_rows)) ||
           reading_fail(reading, FEED_AMBIGUOUS, 0,
                        "the \"%c\" on every line may be part of a URL or may end it; give "
                        "--format lines or --format csv",
                        layout->separator);
}

static bool guess_format(const struct input *input, const struct layout *layout,
                         struct plan *plan) {
    struct reading *reading = input->reading;
    struct text_signs signs = signs_of(input, layout);
    bool may_be_report = is_report(reading, signs);
    uint64_t lines_above = 0;
    if (guess_is_json(input, &lines_above)) {
        plan->format = may_be_report && signs.prose_within ? FORMAT_REPORT : FORMAT_JSON;
        return true;
    }
    if (plan->format == FORMAT_LINES && is_table(reading, layout) &&
        (!may_be_report || reading->source->column || fills_file(layout, signs))) {
        plan->format = layout->separator == '\t' ? FORMAT_TSV : FORMAT_CSV;
    } else if (may_be_report) {
        plan->format = FORMAT_REPORT;
    }
    return plan->format != FORMAT_LINES ||
           (check_no_table(reading, layout) && guess_list(input, plan));
}

bool guess_plan(const struct input *input, struct plan *plan, struct survey **survey) {
    struct reading *reading = input->reading;
    const struct feed_source *source = reading->source;
    struct layout layout = layout_find(input);
    *plan = (struct plan){.is_literal = source->format != NULL};
    plan->format = guess_rule_format(input, plan);
    if (source->format ? !format_from_name(source->format, &plan->format)
                       : !guess_format(input, &layout, plan)) {
        return false;
    }
    if (plan->format <= FORMAT_REPORT) {
        return true;
    }
    plan->sinkhole[0] = '\0';
    plan->columns = columns_new(reading);
    *survey = calloc(1, sizeof **survey);
    if (!plan->columns || !*survey) {
        return reading_fail_memory(reading);
    }
    (*survey)->columns = plan->columns;
    if (plan->format >= FORMAT_JSON) {
        guess_is_json(input, &plan->header_line);
        if (!guess_json(input, plan, *survey)) {
            return false;
        }
    } else {
        plan->separator = layout.separator;
        plan->header_line = layout.header_line;
        plan->width = layout.width;
        plan->hash_is_data = layout.hash_is_data;
        table_name_columns(input, plan);
        table_preview(input, plan, survey_row, *survey);
    }
    return plan->format > FORMAT_JSON || column_choice_make(*survey, input->is_last);
}
