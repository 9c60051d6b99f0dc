#include "feed/feed_file.h"

#include "feed/base/rulings.h"
#include "feed/formats/formats.h"
#include "feed/guess/column_choice.h"
#include "feed/guess/guess.h"
#include "feed/screening.h"

#include <stdio.h>
#include <stdlib.h>

struct file_reader {
    struct reading *reading;
    struct buffer plan; // as text
    const char *format; // of the last file
};

bool feed_file_check_options(const struct feed_source *source, struct problem *problem) {
    enum format format;
    char separator;
    if (source->format && !format_from_name(source->format, &format)) {
        return fail(problem,
                    "unknown format \"%s\"; there are lines, hosts, adblock, dnsmasq, unbound, "
                    "rpz, csv, tsv, json, stix, misp and report",
                    source->format);
    }
    return !source->separator || separator_from_name(source->separator, &separator) ||
           fail(problem, "a separator is one character, tab or blank, and not \"%s\"",
                source->separator);
}

static bool follow_plan(struct input *input, const struct plan *plan, const struct survey *survey) {
    if (plan->format >= FORMAT_JSON) {
        input_skip_lines(input, plan->header_line);
    }
    switch (plan->format) {
    case FORMAT_REPORT:
        return report_read(input);
    case FORMAT_CSV:
    case FORMAT_TSV:
        return column_choice_check(survey) && table_read(input, plan);
    case FORMAT_JSON:
        return json_read(input, plan) && column_choice_check(survey);
    case FORMAT_STIX:
        return stix_read(input, plan);
    case FORMAT_MISP:
        return misp_read(input, plan);
    default:
        return lines_read(input, plan);
    }
}

static bool read_text(struct file_reader *files, struct input *input) {
    struct reading *reading = files->reading;
    uint64_t count = reading_count(reading);
    struct plan plan = {0};
    struct survey *survey = NULL;
    reading->category = screening_category(input);
    bool ok = screening_check_text(input) && guess_plan(input, &plan, &survey) &&
              follow_plan(input, &plan, survey);
    if (ok && reading->member && reading_count(reading) == count) {
        reading_skip(reading, 1, span_of(reading->member), "a member that names nothing");
    } else if (ok) {
        plan_describe(&plan, &files->plan);
        files->format = format_name(plan.format);
    }
    free(plan.columns);
    free(survey);
    return ok;
}

static bool read_file(void *context, struct unpacked *file) {
    struct file_reader *files = context;
    struct reading *reading = files->reading;
    const char *member = unpacked_member(file);
    const char *reason = member ? screening_reason_to_skip_member(reading, member) : NULL;
    if (reason || reading->status != FEED_OK) {
        return reading->status == FEED_OK && reading_skip(reading, 1, span_of(member), reason);
    }
    reading->member = member;
    struct input input;
    bool ok = input_open(&input, reading, file) &&
              (reading->purpose == FOR_SUFFIXES ? suffixes_read(&input) : read_text(files, &input));
    input_close(&input);
    reading->member = NULL;
    return ok;
}

// How many of the clauses of that name in `plan` the `other` plan has, and how many it lacks.
struct overlap {
    size_t shared, lost;
};

static struct overlap overlap_of(const char *plan, const char *other, const char *name) {
    struct overlap overlap = {0};
    for (struct span rest = span_of(plan), value; plan_next_value(&rest, name, &value);) {
        char text[FEED_PLAN_BYTES];
        snprintf(text, sizeof text, "%.*s", (int)value.length, value.data);
        if (plan_has(other, name, text)) {
            overlap.shared++;
        } else {
            overlap.lost++;
        }
    }
    return overlap;
}

// Another separator or one more column leaves a plan the same.
static bool is_new_plan(const char *stored, const char *plan) {
    bool was_table = overlap_of(stored, "", "separator").lost > 0;
    bool is_table = overlap_of(plan, "", "separator").lost > 0;
    bool has_same_format = was_table && is_table;
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        has_same_format |= overlap_of(stored, plan, format_name(format)).shared > 0;
    }
    struct overlap columns = overlap_of(stored, plan, "column");
    return !has_same_format || (columns.lost && !columns.shared) ||
           (is_table && overlap_of(stored, plan, "verdict").lost);
}

// The operator may paste the options into a shell.
static bool is_safe_in_shell(struct span quoted) {
    for (size_t i = 0; i < quoted.length; i++) {
        if (is_one_of(quoted.data[i], "$`\\!")) {
            return false;
        }
    }
    return true;
}

static void describe_columns(struct feed_outcome *outcome) {
    struct buffer labels = {0}, names = {0};
    for (struct span rest = span_of(outcome->plan), label;
         plan_next_value(&rest, "column", &label);) {
        bool is_list = span_equals(label, SPAN("\"\""));
        if (!is_list) {
            buffer_append_span(&labels, labels.length ? SPAN(", ") : SPAN(""));
            column_append_label(&labels, label);
            buffer_append_span(&names, names.length ? SPAN(",") : SPAN(" --column "));
            buffer_append_span(&names, is_safe_in_shell(label) ? label : SPAN("NAME"));
        }
    }
    snprintf(outcome->columns, sizeof outcome->columns, "%.*s", (int)labels.length,
             buffer_span(&labels).data);
    snprintf(outcome->options, sizeof outcome->options, "--format %s%.*s", outcome->format,
             (int)names.length, buffer_span(&names).data);
    buffer_free(&labels);
    buffer_free(&names);
}

bool feed_file_read_all(struct reading *reading, int descriptor, const char *stored_plan,
                        struct feed_outcome *outcome) {
    struct problem cause;
    struct file_reader files = {reading, .format = "unknown"};
    struct unpack_request request = {descriptor, read_file, &files, FEED_MAX_BYTES,
                                     .problem = &cause};
    reading->stored_plan = stored_plan;
    reading->unpacking = &request;
    if (screening_check_name(reading) && !unpack(&request)) {
        input_fail_unpacking(reading);
    }
    reading->unpacking = NULL;
    if (reading->status == FEED_OK) {
        rulings_finish(reading);
    }

    *outcome = (struct feed_outcome){files.format, .valid_until = reading->valid_until};
    snprintf(outcome->plan, sizeof outcome->plan, "%.*s", (int)files.plan.length,
             buffer_span(&files.plan).data);
    buffer_free(&files.plan);
    describe_columns(outcome);
    bool is_given = reading->source->column || (reading->source->format && !outcome->columns[0]);
    outcome->is_new_plan =
        stored_plan[0] && outcome->plan[0] && !is_given && is_new_plan(stored_plan, outcome->plan);
    return reading->status == FEED_OK;
}
