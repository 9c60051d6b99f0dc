// CSV and its relatives, from a feed's dump to a spreadsheet's export.
#include "feed/formats/formats.h"
#include "feed/formats/rows.h"
#include "feed/guess/layout.h"
#include "feed/guess/verdicts.h"
#include "feed/values/cell.h"

#include <stdlib.h>
#include <strings.h>

enum {
    // This many URLs in a row do not have the same number of commas by chance.
    SUSPICIOUS_ROWS = 8
};

struct table_reader {
    struct reading *reading;
    struct layout layout;
    struct columns *columns;
    struct buffer names; // the header's cells, each followed by a NUL
    size_t width;
    bool has_rows, is_among_good_sites;
    struct field fields[MAX_COLUMNS];
};

// Columns with only blanks between them are read as such when a column is asked for.
static struct layout layout_of(const struct input *input) {
    struct layout layout = layout_find(input);
    if (!layout.full_rows && !layout.names_addresses && input->reading->source->column) {
        struct layout blanks = layout_with(input, ' ');
        return blanks.full_rows * 2 > blanks.rows ? blanks : layout;
    }
    return layout;
}

const char *table_format(const struct input *input) {
    struct layout layout = layout_of(input);
    bool is_regular = layout.full_rows && layout.full_rows == layout.rows;
    if (layout.names_addresses || layout.plain_rows * 2 > layout.rows ||
        (is_regular && layout.header_line) ||
        (layout.full_rows * 2 > layout.rows && input->reading->source->column)) {
        return layout.separator == '\t' ? "tsv" : "csv";
    }
    if (is_regular && (layout.rows >= SUSPICIOUS_ROWS || layout.named_rows == layout.rows ||
                       (layout.rows > 1 && !layout.parameter_rows))) {
        reading_fail(input->reading, FEED_AMBIGUOUS, 0,
                     "the \"%c\" on every line may be part of a URL or may end it; give "
                     "--format lines or --format csv",
                     layout.separator);
    }
    return NULL;
}

static void set_up_fields(struct table_reader *table) {
    struct span names = buffer_span(&table->names);
    for (size_t i = 0; i < table->width; i++) {
        struct place place = {span_take(&names, '\0'), SPAN(""), .number = i + 1};
        table->fields[i] = columns_field(table->columns, &place);
    }
}

static void read_header(struct table_reader *table, const struct input *input) {
    struct input sample = input_sample(input);
    struct rows rows;
    rows_open(&rows, &sample, table->layout.separator);
    while (rows_next(&rows) && rows.line < table->layout.header_line) {
    }
    table->width = table->layout.width;
    if (table->layout.header_line) {
        table->width = rows.width > table->width ? rows.width : table->width;
        for (size_t i = 0; i < rows.width; i++) {
            buffer_append_span(&table->names, rows_cell(&rows, i));
            buffer_append_byte(&table->names, '\0');
        }
    }
    rows_close(&rows);
    set_up_fields(table);
}

static bool is_data(const struct table_reader *table, const struct rows *rows) {
    bool is_comment =
        rows->is_comment && (!table->layout.hash_is_data || rows->text.data[1] == ' ');
    return !is_comment && rows->line > table->layout.header_line;
}

static bool is_same_name(struct span a, struct span b) {
    return a.length == b.length && strncasecmp(a.data, b.data, a.length) == 0;
}

static struct feed_row record_of(struct table_reader *table, const struct rows *rows) {
    for (size_t i = 0; i < table->width; i++) {
        struct field *field = &table->fields[i];
        field->value = rows_cell(rows, i);
        field->line = rows->line;
        // Exports that were joined repeat their header.
        if (is_same_name(field->value, field->name)) {
            field->value.length = 0;
        }
    }
    return (struct feed_row){table->fields, .count = table->width};
}

static bool choose_columns(struct table_reader *table, const struct input *input) {
    struct input sample = input_sample(input);
    struct rows rows;
    rows_open(&rows, &sample, table->layout.separator);
    while (rows_next(&rows)) {
        if (is_data(table, &rows) && !rows.is_damaged) {
            struct feed_row record = record_of(table, &rows);
            columns_survey(table->columns, &record);
        }
    }
    rows_close(&rows);
    bool ok = columns_choose(table->columns, input->is_last);
    set_up_fields(table);
    return ok;
}

// A row with too many cells may have a URL with unquoted separators, which is then listed whole
// as well as cut.
static bool add_rejoined(struct table_reader *table, const struct rows *rows,
                         const struct feed_row *record, size_t index) {
    const struct field *field = &table->fields[index];
    if (field->use != USE_ALWAYS || span_find(field->value, '/') == field->value.length) {
        return true;
    }
    struct buffer url = {0};
    buffer_append_span(&url, field->value);
    for (size_t extra = 1; extra <= rows->width - table->width; extra++) {
        buffer_append_byte(&url, rows->separator);
        buffer_append_span(&url, rows_cell(rows, index + extra));
    }
    struct span whole = buffer_span(&url);
    bool is_as_written = memmem(rows->text.data, rows->text.length, whole.data, whole.length) &&
                         span_find(whole, ' ') == whole.length &&
                         span_find(whole, '\t') == whole.length &&
                         rows_cell(rows, rows->width - 1).length;
    bool ok = !is_as_written || feed_row_add(table->reading, record, field, whole);
    buffer_free(&url);
    return ok;
}

// A separator too many or too few moves the cells after it. Whether the one at `index` may have
// come from a column of brands or references, and the threat have gone to another.
static bool is_out_of_line(struct table_reader *table, const struct rows *rows, size_t index) {
    bool is_long = rows->width > table->width;
    size_t slack = is_long ? rows->width - table->width : table->width - rows->width;
    for (size_t step = 1;
         step <= slack && step <= index && (is_long || index + step < table->width); step++) {
        size_t from = is_long ? index - step : index + step, to = 2 * index - from;
        if (table->fields[from].holds_entries && table->fields[from].use == USE_NOT &&
            (to >= table->width || !table->fields[to].holds_entries) &&
            cell_is_entry(table->reading, rows_cell(rows, to), NULL)) {
            return true;
        }
    }
    return false;
}

// Whether the row has the name of the column at `index` over another column.
static bool is_other_header(const struct table_reader *table, const struct rows *rows,
                            size_t index) {
    const struct field *field = &table->fields[index];
    for (size_t i = 0; i < rows->width && field->name.length; i++) {
        if (i != index && is_same_name(rows_cell(rows, i), field->name)) {
            return field->value.length && !cell_is_entry(table->reading, field->value, NULL) &&
                   (i >= table->width || table->fields[i].role != ROLE_TYPE);
        }
    }
    return false;
}

// A row with one cell that is no URL or host starts a section. Returns whether that is one of
// good sites.
static bool follow_heading(struct table_reader *table, const struct rows *rows) {
    struct span heading = rows_only_cell(rows);
    if (!heading.length || cell_is_entry(table->reading, heading, NULL)) {
        return false;
    }
    table->is_among_good_sites =
        table->has_rows && !table->reading->wants_sites && verdict_heads_good_sites(heading);
    return table->is_among_good_sites;
}

static bool read_row(struct table_reader *table, const struct rows *rows) {
    if (rows->is_damaged) {
        return reading_skip(table->reading, rows->line, rows->text, "a quote is never closed");
    }
    if (follow_heading(table, rows)) {
        return true;
    }
    if (table->is_among_good_sites) {
        return reading_skip(table->reading, rows->line, rows->text, "a reference, or a good site");
    }
    table->has_rows = true;
    struct feed_row record = record_of(table, rows);
    for (size_t i = 0; i < table->width; i++) {
        if (table->fields[i].use == USE_ALWAYS && is_other_header(table, rows, i)) {
            return reading_fail(table->reading, FEED_AMBIGUOUS, rows->line,
                                "a second table starts here, with its columns in another order; "
                                "save each table as a feed of its own");
        }
        if (table->fields[i].use == USE_ALWAYS && is_out_of_line(table, rows, i)) {
            return reading_skip(table->reading, rows->line, rows->text,
                                "its cells are out of line with the header");
        }
    }
    uint64_t reported = table->reading->item_count + table->reading->skip_count;
    bool ok = feed_row_read(table->reading, &record);
    for (size_t i = 0; ok && rows->width > table->width && i < table->width; i++) {
        ok = add_rejoined(table, rows, &record, i);
    }
    if (reported == table->reading->item_count + table->reading->skip_count) {
        for (size_t i = 0; i < rows->width; i++) {
            if (cell_is_entry(table->reading, rows_cell(rows, i), NULL)) {
                return reading_skip(table->reading, rows->line, rows->text,
                                    "nothing in the column of threats");
            }
        }
    }
    return ok;
}

static bool read_rows(struct table_reader *table, struct input *input) {
    struct rows rows;
    rows_open(&rows, input, table->layout.separator);
    while (rows_next(&rows) && (!is_data(table, &rows) || read_row(table, &rows))) {
    }
    rows_close(&rows);
    return table->reading->status == FEED_OK;
}

bool table_read(struct input *input) {
    struct table_reader table = {input->reading, layout_of(input),
                                 .columns = columns_new(input->reading)};
    if (!table.columns) {
        return reading_fail_memory(table.reading);
    }
    read_header(&table, input);
    bool ok = table.names.failed ? reading_fail_memory(table.reading)
                                 : choose_columns(&table, input) && read_rows(&table, input) &&
                                       columns_finish(table.columns);
    buffer_free(&table.names);
    free(table.columns);
    return ok;
}
