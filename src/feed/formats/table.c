// CSV and its relatives, from a feed's dump to a spreadsheet's export.
#include "feed/formats/csv_rows.h"
#include "feed/formats/formats.h"
#include "feed/values/cell.h"
#include "feed/values/verdicts.h"

struct table_reader {
    struct reading *reading;
    const struct plan *plan;
    struct csv_rows rows;
    bool has_rows;
    enum section section;
    struct field fields[MAX_COLUMNS];
};

void table_name_columns(const struct input *input, struct plan *plan) {
    struct input sample = input_sample(input);
    struct csv_rows rows;
    csv_rows_open(&rows, &sample, plan->separator);
    while (rows.line < plan->header_line && csv_rows_next(&rows)) {
    }
    plan->width = rows.width > plan->width ? rows.width : plan->width;
    for (size_t i = 0; i < plan->width; i++) {
        columns_at(plan->columns,
                   &(struct column_path){csv_rows_cell(&rows, i), SPAN(""), .number = i + 1});
    }
    csv_rows_close(&rows);
}

// "#N/A" and "#phishing" are cells. A "#" before a blank, a number or a URL comments the row out.
static bool is_commented_out(struct table_reader *table) {
    const struct csv_rows *rows = &table->rows;
    struct span first = csv_rows_cell(rows, 0);
    if (!rows->is_comment || (table->plan->hash_is_data && rows->text.data[1] != ' ')) {
        return false;
    }
    return !first.length || rows->width == 1 || !ascii_is_letter(rows->text.data[1]) ||
           cell_is_entry(table->reading, first, NULL);
}

static struct feed_row row_of(struct table_reader *table) {
    for (size_t i = 0; i < table->plan->width; i++) {
        struct field *field = &table->fields[i];
        *field = table->plan->columns->all[i].field;
        field->value = csv_rows_cell(&table->rows, i);
        field->line = table->rows.line;
        // Exports that were joined repeat their header.
        if (cell_is_same_name(field->value, field->name)) {
            field->value.length = 0;
        }
    }
    return (struct feed_row){table->fields, .count = table->plan->width};
}

void table_preview(const struct input *input, const struct plan *plan, feed_row_function visit,
                   void *context) {
    struct input sample = input_sample(input);
    struct table_reader table = {input->reading, .plan = plan};
    csv_rows_open(&table.rows, &sample, plan->separator);
    while (csv_rows_next(&table.rows)) {
        if (table.rows.line > plan->header_line && !table.rows.is_damaged &&
            !is_commented_out(&table)) {
            struct feed_row row = row_of(&table);
            visit(context, &row);
        }
    }
    csv_rows_close(&table.rows);
}

// In a row with too many cells, the URL at `index` may hold unquoted separators. Returns it whole,
// as the line has it, or nothing.
static struct span rejoined_url(const struct table_reader *table, size_t index) {
    const struct csv_rows *rows = &table->rows;
    struct span cut = csv_rows_cell(rows, index);
    if (rows->width <= table->plan->width || table->fields[index].use != USE_ALWAYS ||
        !cell_has_path(cut) || !csv_rows_cell(rows, rows->width - 1).length) {
        return SPAN("");
    }
    const char *start = memmem(rows->text.data, rows->text.length, cut.data, cut.length);
    if (!start) {
        return SPAN("");
    }
    struct span rest = span_from(rows->text, (size_t)(start - rows->text.data));
    size_t length = cut.length;
    for (size_t extra = 1; extra <= rows->width - table->plan->width; extra++) {
        length += 1 + csv_rows_cell(rows, index + extra).length;
    }
    struct span whole = span_first(rest, length < rest.length ? length : rest.length);
    // A separator before a blank is punctuation, and explains the extra cell.
    bool is_explained = memmem(rest.data, rest.length, (char[]){rows->separator, ' '}, 2);
    return is_explained || cell_token_count(whole) > 1 || span_find(whole, '"') < whole.length
               ? SPAN("")
               : whole;
}

// The extra separator may as well be in a later cell, so the URL is also listed as cut, unless what
// was cut off looks like part of it or the cut would leave a whole folder.
static bool read_cells(struct table_reader *table, const struct feed_row *row) {
    for (size_t i = 0; i < row->count; i++) {
        struct span cut = table->fields[i].value, whole = rejoined_url(table, i);
        if (!cut.length || whole.length <= cut.length) {
            continue;
        }
        struct span tail = span_from(whole, cut.length);
        bool may_be_whole =
            !cell_ends_open(cut) && !cell_has_path(tail) && span_find(tail, '=') == tail.length;
        if (!may_be_whole) {
            reading_skip(table->reading, table->rows.line, cut,
                         "the row has too many cells, so this is taken as the start of a URL");
        } else if (!feed_row_read(table->reading, row)) {
            return false;
        }
        table->fields[i].value = whole;
        for (size_t later = i + 1; later < row->count; later++) {
            table->fields[later].value =
                csv_rows_cell(&table->rows, later + table->rows.width - row->count);
        }
        break;
    }
    return feed_row_read(table->reading, row);
}

// A separator too many or too few moves the cells after it. Whether the one at `index` may have
// come from a column of brands or references, and the threat have gone to another.
static bool is_out_of_line(struct table_reader *table, size_t index) {
    const struct column *columns = table->plan->columns->all;
    size_t width = table->plan->width;
    bool is_long = table->rows.width > width;
    size_t slack = is_long ? table->rows.width - width : width - table->rows.width;
    for (size_t step = 1; step <= slack && step <= index && (is_long || index + step < width);
         step++) {
        size_t from = is_long ? index - step : index + step, to = 2 * index - from;
        if (columns[from].holds_entries && columns[from].field.use == USE_NOT &&
            (to >= width || !columns[to].holds_entries) &&
            cell_is_entry(table->reading, csv_rows_cell(&table->rows, to), NULL)) {
            return true;
        }
    }
    return false;
}

// Whether the row has the name of the column at `index` over another column.
static bool is_other_header(const struct table_reader *table, size_t index) {
    const struct field *field = &table->fields[index];
    for (size_t i = 0; i < table->rows.width && field->name.length; i++) {
        if (i != index && cell_is_same_name(csv_rows_cell(&table->rows, i), field->name)) {
            return field->value.length && !cell_is_entry(table->reading, field->value, NULL) &&
                   (i >= table->plan->width || table->fields[i].role != ROLE_TYPE);
        }
    }
    return false;
}

// A row with one cell that is no URL or host starts a section. Returns whether it names its kind.
static bool follow_heading(struct table_reader *table) {
    struct span heading = csv_rows_only_cell(&table->rows);
    if (!heading.length || !table->has_rows || table->plan->is_literal ||
        cell_is_entry(table->reading, heading, NULL)) {
        return false;
    }
    table->section = section_under(heading);
    return table->section != SECTION_OTHER;
}

static bool skip_row(struct table_reader *table, const char *reason) {
    return reading_skip(table->reading, table->rows.line, table->rows.text, reason);
}

static bool read_row(struct table_reader *table) {
    struct reading *reading = table->reading;
    if (table->rows.is_damaged) {
        return skip_row(table, "a quote is never closed");
    }
    if (follow_heading(table)) {
        return true;
    }
    const char *reason = section_reason_to_skip(table->section, reading->purpose);
    if (reason) {
        return skip_row(table, reason);
    }
    table->has_rows = true;
    struct feed_row row = row_of(table);
    bool is_header = true;
    for (size_t i = 0; i < row.count; i++) {
        is_header &= !row.fields[i].value.length;
        if (row.fields[i].use == USE_ALWAYS && is_other_header(table, i)) {
            return reading_fail(reading, FEED_AMBIGUOUS, table->rows.line,
                                "a second table starts here, with its columns in another order; "
                                "save each table as a feed of its own");
        }
        if (row.fields[i].use == USE_ALWAYS && is_out_of_line(table, i)) {
            return skip_row(table, "its cells are out of line with the header");
        }
    }
    uint64_t count = reading_count(reading);
    return read_cells(table, &row) &&
           (reading_count(reading) > count || (is_header && table->rows.width <= row.count) ||
            skip_row(table, "nothing in the column of threats"));
}

static bool holds_entry(struct table_reader *table) {
    for (size_t i = 0; i < table->rows.width; i++) {
        if (reading_is_entry(table->reading, csv_rows_cell(&table->rows, i), NULL)) {
            return true;
        }
    }
    return false;
}

bool table_read(struct input *input, const struct plan *plan) {
    struct table_reader table = {input->reading, .plan = plan};
    csv_rows_open(&table.rows, input, plan->separator);
    bool ok = true;
    while (ok && csv_rows_next(&table.rows)) {
        bool is_above = table.rows.line < plan->header_line;
        if (table.rows.line == plan->header_line) {
            continue;
        }
        if (!is_above && !is_commented_out(&table)) {
            ok = read_row(&table);
        } else if (holds_entry(&table)) {
            skip_row(&table, is_above ? "above the header" : "commented out");
        }
    }
    csv_rows_close(&table.rows);
    return table.reading->status == FEED_OK;
}
