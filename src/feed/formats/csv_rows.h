// Splits lines into cells, through libcsv.
#pragma once

#include "feed/base/input.h"
#include "feed/formats/columns.h"

#include <csv.h>

struct csv_rows {
    struct input *input;
    char separator; // ' ' stands for any run of blanks
    struct csv_parser parser;
    struct buffer bytes;
    size_t ends[MAX_COLUMNS];
    bool is_complete;
    bool is_wrapped; // a spreadsheet took each row for one cell, and put it in quotes
    struct buffer unwrapped;

    // The current row.
    struct span text; // its first line, as written
    uint64_t line;
    size_t width;    // cells past MAX_COLUMNS are dropped
    bool is_comment; // it starts with '#', which is left out of its first cell
    bool is_damaged; // a quote in it is never closed
};

void csv_rows_open(struct csv_rows *rows, struct input *input, char separator);
void csv_rows_close(struct csv_rows *rows);

// Moves to the next row that is not blank.
bool csv_rows_next(struct csv_rows *rows);

// The row's cell if just one is filled, and else nothing.
struct span csv_rows_only_cell(const struct csv_rows *rows);

// Trimmed, and empty past the row's end.
struct span csv_rows_cell(const struct csv_rows *rows, size_t index);
