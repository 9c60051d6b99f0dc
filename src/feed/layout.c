#include "feed/layout.h"

#include "feed/cell.h"
#include "feed/dates.h"
#include "feed/rows.h"
#include "feed/words.h"

enum {
    SURVEY_ROWS = 200,
    MAX_LINKS_ABOVE_HEADER = 5,
    FLAGGED_COLUMNS = 64,
};

// What one row of the sample looks like. The masks have a bit for each of the first columns.
struct shape {
    uint64_t line;
    size_t width, filled;
    uint64_t entries, address_names;
    bool has_entry, has_data, has_plain_name, is_comment, is_tagged, is_plain, ends_in_name,
        has_parameter;
};

static bool is_date(struct span text) {
    int64_t seconds;
    return date_parse(text, &seconds);
}

// Whether what follows a separator is no part of a URL before it.
static bool stands_alone(struct reading *reading, struct span cell, struct span before) {
    struct entry entry;
    if (reading_is_entry(reading, cell, &entry)) {
        return (entry.had_scheme || entry.is_address) && span_find(before, '?') == before.length;
    }
    bool is_path = span_find(cell, '/') < cell.length || span_find(cell, '=') < cell.length;
    return is_date(cell) || (!is_path && (!cell.length || span_find(cell, ' ') < cell.length ||
                                          words_category(cell) || indicator_type_of(cell)));
}

static bool is_plainly_cells(const struct rows *rows) {
    struct reading *reading = rows->input->reading;
    struct span line = cell_without_comment(rows->text);
    if (span_find(line, rows->separator) == line.length && rows->separator != ';') {
        return false;
    }
    bool is_plain = rows->separator == '\t' || !reading_is_entry(reading, line, NULL);
    for (size_t i = 1; i < rows->width && !is_plain; i++) {
        is_plain = stands_alone(reading, rows_cell(rows, i), rows_cell(rows, i - 1));
    }
    return is_plain;
}

static struct shape shape_of(const struct rows *rows) {
    struct shape shape = {rows->line, rows->width, .is_comment = rows->is_comment};
    for (size_t i = 0; i < rows->width; i++) {
        struct span cell = rows_cell(rows, i);
        uint64_t bit = UINT64_C(1) << (i % FLAGGED_COLUMNS);
        shape.filled += cell.length > 0;
        if (reading_is_entry(rows->input->reading, cell_unwrap(cell), NULL) &&
            (rows->line > 1 || !role_is_plain_address(cell))) {
            shape.entries |= bit;
        } else if (is_date(cell) || cell_is_hash(cell)) {
            shape.has_data = true;
        } else if (role_of_name(cell) == ROLE_ADDRESS || role_of_name(cell) == ROLE_THREAT) {
            shape.address_names |= bit;
            shape.has_plain_name |= role_is_plain_address(cell);
        }
    }
    struct span last = rows_cell(rows, rows->width - 1);
    shape.has_parameter = span_find(rows->text, '?') < rows->text.length ||
                          span_find(rows->text, '=') < rows->text.length;
    shape.has_entry = shape.entries != 0;
    shape.is_tagged = rows->is_comment && rows->text.length > 1 && rows->text.data[1] != ' ' &&
                      !(shape.entries & 1) && !is_date(rows_cell(rows, 0));
    shape.is_plain = shape.has_entry && rows->width > 1 && is_plainly_cells(rows);
    shape.ends_in_name = last.length > 2 && ascii_lower(last.data[0]) != last.data[0] &&
                         span_find(last, '/') == last.length && span_find(last, '.') == last.length;
    return shape;
}

static size_t usual_width(const struct shape *shapes, size_t count) {
    size_t votes[MAX_COLUMNS + 1] = {0}, width = 0;
    for (size_t i = 0; i < count; i++) {
        if (shapes[i].has_entry && !shapes[i].is_comment &&
            ++votes[shapes[i].width] >= votes[width]) {
            width = shapes[i].width;
        }
    }
    return width;
}

static bool could_be_header(const struct shape *shape, size_t width) {
    bool fits = shape->is_comment ? shape->width == width && width > 1
                                  : shape->width >= width || shape->filled > 1;
    return fits && !shape->has_entry && !shape->has_data;
}

// The header is the last row above the data that names a column of URLs, or failing that the last
// that is as wide as the data. Titles stand above it, and may hold a link or two.
static void find_header(struct layout *layout, const struct shape *shapes, size_t count) {
    uint64_t entries = 0;
    for (size_t i = 0; i < count; i++) {
        entries |= shapes[i].is_comment ? 0 : shapes[i].entries;
    }
    size_t links = 0, most_filled = 0;
    for (const struct shape *shape = shapes; shape < shapes + count; shape++) {
        if (shape->has_entry && !shape->is_comment &&
            (layout->names_addresses || ++links > MAX_LINKS_ABOVE_HEADER)) {
            return;
        }
        if (!could_be_header(shape, layout->width)) {
            continue;
        }
        bool names_addresses = (shape->address_names & entries) &&
                               (shape->has_plain_name || (shape->filled > 1 && layout->width > 1));
        bool is_wide = !links && shape->filled > 1 && shape->width >= layout->width;
        // A heading between the header and the data has fewer cells, and a title fewer too.
        if ((names_addresses || is_wide) && shape->filled >= most_filled &&
            (names_addresses || !layout->names_addresses || shape->filled > most_filled)) {
            layout->header_line = shape->line;
            layout->names_addresses = names_addresses && shape->width > 1;
            most_filled = shape->filled;
        }
    }
}

static bool settle_hash_rows(struct shape *shapes, size_t count) {
    size_t tagged = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        tagged += shapes[i].has_entry && shapes[i].is_tagged;
        others += shapes[i].has_entry && !shapes[i].is_comment;
    }
    for (size_t i = 0; i < count && tagged > others; i++) {
        shapes[i].is_comment &= !shapes[i].is_tagged;
    }
    return tagged > others;
}

struct layout layout_with(const struct input *input, char separator) {
    struct shape shapes[SURVEY_ROWS];
    size_t count = 0;
    struct input sample = input_sample(input);
    struct rows rows;
    rows_open(&rows, &sample, separator);
    while (count < SURVEY_ROWS && rows_next(&rows)) {
        shapes[count] = shape_of(&rows);
        // A long banner must not use up the survey.
        count += !rows.is_damaged && (!rows.is_comment || rows.width > 1);
    }
    rows_close(&rows);

    struct layout layout = {separator, .hash_is_data = settle_hash_rows(shapes, count)};
    layout.width = usual_width(shapes, count);
    find_header(&layout, shapes, count);
    for (const struct shape *shape = shapes; shape < shapes + count; shape++) {
        if (!shape->is_comment && shape->line > layout.header_line &&
            (layout.rows || shape->has_entry)) {
            // A heading is no row, if it is padded as a spreadsheet pads it.
            bool is_heading = shape->filled == 1 && shape->width > 1;
            layout.rows += shape->has_entry || !(shape->has_data || is_heading);
            layout.full_rows +=
                shape->has_entry && shape->width == layout.width && layout.width > 1;
            layout.parameter_rows += shape->has_parameter;
            layout.plain_rows += shape->is_plain;
            layout.named_rows += shape->has_entry && shape->width > 1 && shape->ends_in_name;
        }
    }
    return layout;
}

static size_t merit(struct layout layout) {
    size_t header = layout.names_addresses * (size_t)SURVEY_ROWS * 2;
    return (header + layout.full_rows + layout.plain_rows) * MAX_COLUMNS +
           (layout.full_rows ? layout.width : 0);
}

struct layout layout_find(const struct input *input) {
    struct layout best = layout_with(input, ',');
    for (const char *separator = ";\t|"; *separator; separator++) {
        struct layout layout = layout_with(input, *separator);
        best = merit(layout) > merit(best) || (*separator == '\t' && layout.full_rows &&
                                               layout.plain_rows >= best.plain_rows &&
                                               layout.names_addresses >= best.names_addresses)
                   ? layout
                   : best;
    }
    return best;
}
