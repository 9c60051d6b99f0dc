// CSV and its relatives, from a feed's dump to a spreadsheet's export.
#include "feed/cell.h"
#include "feed/formats.h"
#include "feed/layout.h"
#include "feed/rows.h"

#include <stdlib.h>

enum {
    // This many URLs in a row do not have the same number of commas by chance.
    SUSPICIOUS_ROWS = 8
};

struct table {
    struct reading *reading;
    struct layout layout;
    struct columns *columns;
    struct buffer names; // the header's cells, each followed by a NUL
    size_t width;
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
    if (is_regular && (layout.rows >= SUSPICIOUS_ROWS || layout.named_rows == layout.rows)) {
        reading_fail(input->reading, FEED_REFUSED, 0,
                     "the \"%c\" on every line may be part of a URL or may end it; give "
                     "--format lines or --format csv",
                     layout.separator);
    }
    return NULL;
}

static void set_up_fields(struct table *table) {
    struct span names = buffer_span(&table->names);
    for (size_t i = 0; i < table->width; i++) {
        struct place place = {span_take(&names, '\0'), SPAN(""), .number = i + 1};
        table->fields[i] = columns_field(table->columns, &place);
    }
}

static void read_header(struct table *table, const struct input *input) {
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

static bool is_data(const struct table *table, const struct rows *rows) {
    bool is_comment =
        rows->is_comment && (!table->layout.hash_is_data || rows->text.data[1] == ' ');
    return !is_comment && rows->line > table->layout.header_line;
}

static struct record record_of(struct table *table, const struct rows *rows) {
    for (size_t i = 0; i < table->width; i++) {
        struct field *field = &table->fields[i];
        field->value = rows_cell(rows, i);
        field->line = rows->line;
        // Exports that were joined repeat their header.
        if (span_equals(field->value, field->name)) {
            field->value.length = 0;
        }
    }
    return (struct record){table->fields, .count = table->width};
}

static bool choose_columns(struct table *table, const struct input *input) {
    struct input sample = input_sample(input);
    struct rows rows;
    rows_open(&rows, &sample, table->layout.separator);
    while (rows_next(&rows)) {
        if (is_data(table, &rows) && !rows.is_damaged) {
            struct record record = record_of(table, &rows);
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
static bool add_rejoined(struct table *table, const struct rows *rows, const struct record *record,
                         size_t index) {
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
    bool ok = !is_as_written || record_add(table->reading, record, field, whole);
    buffer_free(&url);
    return ok;
}

static bool read_row(struct table *table, const struct rows *rows) {
    if (rows->is_damaged) {
        return reading_skip(table->reading, rows->line, rows->text, "a quote is never closed");
    }
    struct record record = record_of(table, rows);
    uint64_t reported = table->reading->item_count + table->reading->skip_count;
    bool ok = record_read(table->reading, &record);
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

static bool read_rows(struct table *table, struct input *input) {
    struct rows rows;
    rows_open(&rows, input, table->layout.separator);
    while (rows_next(&rows) && (!is_data(table, &rows) || read_row(table, &rows))) {
    }
    rows_close(&rows);
    return table->reading->status == FEED_OK;
}

bool table_read(struct input *input) {
    struct table table = {input->reading, layout_of(input), .columns = columns_new(input->reading)};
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
