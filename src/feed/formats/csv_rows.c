#include "feed/formats/csv_rows.h"

#include "feed/values/cell.h"

static int is_space(unsigned char c) {
    return c == ' ';
}

// As in "url,brand" with its quotes. A single column of URLs with commas has no such header.
static bool has_wrapped_header(struct input sample, char separator) {
    struct span line;
    if (!input_next_filled_line(&sample, &line) || line.data[0] != '"' ||
        span_find(span_from(line, 1), '"') + 2 != line.length ||
        span_find(line, separator) == line.length) {
        return false;
    }
    while (line.length) {
        if (role_is_plain_address(span_take(&line, separator))) {
            return true;
        }
    }
    return false;
}

void csv_rows_open(struct csv_rows *rows, struct input *input, char separator) {
    *rows = (struct csv_rows){.input = input,
                              .separator = separator,
                              .is_wrapped = separator != ' ' &&
                                            has_wrapped_header(input_sample(input), separator)};
    csv_init(&rows->parser, 0);
    csv_set_delim(&rows->parser, (unsigned char)separator);
    csv_set_space_func(&rows->parser, is_space);
    csv_set_blk_size(&rows->parser, INPUT_LOOK_AHEAD_BYTES);
}

void csv_rows_close(struct csv_rows *rows) {
    csv_free(&rows->parser);
    buffer_free(&rows->bytes);
    buffer_free(&rows->unwrapped);
}

static void on_cell(void *data, size_t length, void *context) {
    struct csv_rows *rows = context;
    if (rows->width < MAX_COLUMNS) {
        buffer_append(&rows->bytes, data, length);
        rows->ends[rows->width++] = rows->bytes.length;
    }
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    ((struct csv_rows *)context)->is_complete = true;
}

static bool parse_line(struct csv_rows *rows, struct span line) {
    return csv_parse(&rows->parser, line.data, line.length, on_cell, on_row_end, rows) ==
               line.length &&
           csv_parse(&rows->parser, "\n", 1, on_cell, on_row_end, rows) == 1;
}

// A quoted cell may hold line breaks, but a stray quote must not swallow the rows below it. So the
// lines are taken only if they close the row by the book.
static void continue_row(struct csv_rows *rows) {
    struct input ahead = input_sample(rows->input);
    const char *start = ahead.text.data;
    struct span line;
    csv_set_opts(&rows->parser, CSV_STRICT);
    while (!rows->is_complete && input_next_line(&ahead, &line) &&
           ahead.text.data - start < INPUT_LOOK_AHEAD_BYTES && parse_line(rows, line)) {
    }
    csv_set_opts(&rows->parser, 0);
    if (rows->is_complete) {
        rows->input->text = span_from(rows->input->text, (size_t)(ahead.text.data - start));
        rows->input->line = ahead.line;
    }
}

static void split(struct csv_rows *rows, struct span line) {
    rows->width = rows->bytes.length = 0;
    rows->is_complete = rows->separator == ' ';
    if (rows->separator == ' ') {
        for (struct span token; (token = cell_next_token(&line)).length;) {
            on_cell((void *)token.data, token.length, rows);
        }
    } else if (parse_line(rows, line) && !rows->is_complete && !rows->is_comment) {
        continue_row(rows);
    }
    rows->is_damaged = !rows->is_complete;
    csv_fini(&rows->parser, NULL, NULL, NULL);
}

bool csv_rows_next(struct csv_rows *rows) {
    struct span line;
    while (input_next_line(rows->input, &line)) {
        rows->text = span_trim(line);
        rows->line = rows->input->line;
        if (!rows->text.length) {
            continue;
        }
        rows->is_comment = line.data[0] == '#';
        split(rows, rows->is_comment ? span_from(line, 1) : line);
        if (rows->is_wrapped && rows->width == 1) {
            rows->unwrapped.length = 0;
            buffer_append_span(&rows->unwrapped, csv_rows_cell(rows, 0));
            split(rows, buffer_span(&rows->unwrapped));
        }
        if (rows->bytes.failed || rows->unwrapped.failed) {
            return reading_fail_memory(rows->input->reading);
        }
        if (span_trim(buffer_span(&rows->bytes)).length ||
            (rows->is_damaged && !rows->is_comment)) {
            return true;
        }
    }
    return false;
}

struct span csv_rows_only_cell(const struct csv_rows *rows) {
    struct span only = SPAN("");
    for (size_t i = 0; i < rows->width; i++) {
        struct span cell = csv_rows_cell(rows, i);
        if (cell.length && only.length) {
            return SPAN("");
        }
        only = cell.length ? cell : only;
    }
    return only;
}

struct span csv_rows_cell(const struct csv_rows *rows, size_t index) {
    if (index >= rows->width) {
        return SPAN("");
    }
    struct span before_end = span_first(buffer_span(&rows->bytes), rows->ends[index]);
    return span_trim(span_from(before_end, index ? rows->ends[index - 1] : 0));
}
