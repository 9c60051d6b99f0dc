#include "feed/guess/layout.h"

#include "feed/formats/csv_rows.h"
#include "feed/formats/plan.h"
#include "feed/values/cell.h"
#include "feed/values/dates.h"
#include "feed/values/words.h"

enum {
    MAX_LINKS_ABOVE_HEADER = 5,
    FLAGGED_COLUMNS = 64,
};

// What one row of the sample looks like. The masks have a bit for each of the first columns.
struct row_look {
    uint64_t line;
    size_t width, filled;
    uint64_t entries, address_names;
    bool has_data, has_plain_name, is_comment, is_tagged, is_plain, ends_in_name, has_parameter;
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

static bool is_plainly_cells(const struct csv_rows *rows) {
    struct reading *reading = rows->input->reading;
    struct span line = cell_without_comment(rows->text);
    if (span_find(line, rows->separator) == line.length && rows->separator != ';') {
        return false;
    }
    bool is_plain = rows->separator == '\t' || !reading_is_entry(reading, line, NULL);
    for (size_t i = 1; i < rows->width && !is_plain; i++) {
        is_plain = stands_alone(reading, csv_rows_cell(rows, i), csv_rows_cell(rows, i - 1));
    }
    return is_plain;
}

static struct row_look look_of(const struct csv_rows *rows) {
    struct row_look look = {rows->line, .width = rows->width};
    for (size_t i = 0; i < rows->width; i++) {
        struct span cell = csv_rows_cell(rows, i);
        uint64_t bit = UINT64_C(1) << (i % FLAGGED_COLUMNS);
        look.filled += cell.length > 0;
        if (reading_is_entry(rows->input->reading, cell_unwrap(cell), NULL) &&
            (rows->line > 1 || !role_is_plain_address(cell))) {
            look.entries |= bit;
        } else if (is_date(cell) || cell_is_hash(cell)) {
            look.has_data = true;
        } else if (role_of_name(cell) == ROLE_ADDRESS || role_of_name(cell) == ROLE_THREAT) {
            look.address_names |= bit;
            look.has_plain_name |= role_is_plain_address(cell);
        }
    }
    struct span last = csv_rows_cell(rows, rows->width - 1);
    look.has_parameter = span_find(rows->text, '?') < rows->text.length ||
                         span_find(rows->text, '=') < rows->text.length;
    look.is_tagged = rows->is_comment && look.entries && rows->text.data[1] != ' ' &&
                     !(look.entries & 1) && !is_date(csv_rows_cell(rows, 0));
    look.is_comment = rows->is_comment && !look.is_tagged;
    look.is_plain = look.entries && rows->width > 1 && is_plainly_cells(rows);
    look.ends_in_name = last.length > 2 && ascii_lower(last.data[0]) != last.data[0] &&
                        span_find(last, '/') == last.length && span_find(last, '.') == last.length;
    return look;
}

// That of most rows, unless they may have separators within a cell: then the header's, or the
// least.
static size_t usual_width(const struct row_look *looks, size_t count, size_t header_width) {
    size_t votes[MAX_COLUMNS + 1] = {0}, width = 1;
    for (size_t i = 0; i < count; i++) {
        votes[looks[i].width] += looks[i].entries && !looks[i].is_comment;
    }
    for (size_t other = MAX_COLUMNS; other > 1; other--) {
        width = votes[other] && votes[other] >= votes[width] ? other : width;
    }
    bool is_borne_out = header_width > 1 && (votes[header_width] || votes[width] == 1);
    return is_borne_out && header_width < width ? header_width : votes[width] ? width : 0;
}

static bool could_be_header(const struct row_look *look, size_t width) {
    bool fits = look->is_comment ? look->width == width && width > 1
                                 : look->width >= width || look->filled > 1;
    return fits && !look->entries && !look->has_data;
}

// The header is the last row above the data that names a column of URLs, or failing that the last
// that is as wide as the data. Titles stand above it, and may hold a link or two. Returns its
// width.
static size_t find_header(struct layout *layout, const struct row_look *looks, size_t count) {
    uint64_t entries = 0;
    for (size_t i = 0; i < count; i++) {
        entries |= looks[i].is_comment ? 0 : looks[i].entries;
    }
    size_t links = 0, most_filled = 0, width = 0;
    for (const struct row_look *look = looks; look < looks + count; look++) {
        if (look->entries && !look->is_comment &&
            (layout->names_addresses || ++links > MAX_LINKS_ABOVE_HEADER)) {
            break;
        }
        if (!could_be_header(look, layout->width)) {
            continue;
        }
        bool names_addresses = (look->address_names & entries) &&
                               (look->has_plain_name || (look->filled > 1 && layout->width > 1));
        bool is_wide = !links && look->filled > 1 && look->width >= layout->width;
        // A heading between the header and the data has fewer cells, and a title fewer too.
        if ((names_addresses || is_wide) && look->filled >= most_filled &&
            (names_addresses || !layout->names_addresses || look->filled > most_filled)) {
            layout->header_line = look->line;
            layout->names_addresses = names_addresses && look->width > 1;
            most_filled = look->filled;
            width = look->width;
        }
    }
    return width;
}

static struct layout layout_with(const struct input *input, char separator) {
    struct row_look looks[LAYOUT_ROWS];
    size_t count = 0;
    struct input sample = input_sample(input);
    struct csv_rows rows;
    csv_rows_open(&rows, &sample, separator);
    while (count < LAYOUT_ROWS && csv_rows_next(&rows)) {
        looks[count] = look_of(&rows);
        // A long banner must not use up the survey.
        count += !rows.is_damaged && (!rows.is_comment || rows.width > 1);
    }
    csv_rows_close(&rows);

    struct layout layout = {separator, .width = usual_width(looks, count, 0)};
    layout.width = usual_width(looks, count, find_header(&layout, looks, count));
    for (const struct row_look *look = looks; look < looks + count; look++) {
        if (!look->is_comment && look->line > layout.header_line &&
            (layout.rows || look->entries)) {
            // A heading is no row, if it is padded as a spreadsheet pads it.
            bool is_heading = look->filled == 1 && look->width > 1;
            layout.rows += look->entries || !(look->has_data || is_heading);
            layout.full_rows += look->entries && look->width == layout.width && layout.width > 1;
            layout.parameter_rows += look->has_parameter;
            layout.tagged_rows += look->is_tagged;
            layout.plain_rows += look->is_plain;
            layout.named_rows += look->entries && look->width > 1 && look->ends_in_name;
        }
    }
    return layout;
}

static size_t merit(struct layout layout) {
    size_t header = layout.names_addresses ? (size_t)LAYOUT_ROWS * 2 : 0;
    // No URL holds a tab, so it wins a tie.
    size_t tie_break = layout.separator == '\t' ? MAX_COLUMNS - 1 : layout.width;
    return (header + layout.full_rows + layout.plain_rows) * MAX_COLUMNS +
           (layout.full_rows ? tie_break : 0);
}

struct layout layout_find(const struct input *input) {
    const struct reading *reading = input->reading;
    char given;
    if (reading->source->separator && separator_from_name(reading->source->separator, &given)) {
        return layout_with(input, given);
    }
    struct layout best = {0};
    for (const char *separator = ",;\t| "; *separator; separator++) {
        bool is_stored = plan_has_separator(reading->stored_plan, *separator);
        // Columns with only blanks between them are read as such when a column is asked for.
        if (*separator == ' ' && !is_stored && (merit(best) || !reading->source->column)) {
            break;
        }
        struct layout layout = layout_with(input, *separator);
        bool divides_rows = layout.full_rows * 2 > layout.rows;
        layout.is_stored = is_stored && (layout.names_addresses || divides_rows);
        if (layout.is_stored && layout.names_addresses >= best.names_addresses) {
            return layout;
        }
        if (!best.separator ||
            (merit(layout) > merit(best) && (*separator != ' ' || divides_rows))) {
            best = layout;
        }
    }
    return best;
}
