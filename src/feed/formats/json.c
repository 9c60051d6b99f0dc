// JSON and JSON Lines in any layout in which a field holds the threats.
#include "feed/formats/formats.h"
#include "feed/formats/json_rows.h"

// Whether the row stands where those do that hold the threats.
static bool is_among_chosen(const struct columns *columns, const struct feed_row *row) {
    for (const struct column *column = columns->all; column < columns->all + columns->count;
         column++) {
        if (column->field.use == USE_ALWAYS && !column->path.in_list &&
            column->path.depth == row->depth) {
            return !row->is_aside && !row->is_part;
        }
    }
    return false;
}

static bool read_row(void *context, const struct feed_row *row) {
    const struct columns *columns = context;
    struct reading *reading = columns->reading;
    uint64_t count = reading_count(reading);
    if (!feed_row_read(reading, row)) {
        return false;
    }
    if (reading_count(reading) == count && is_among_chosen(columns, row)) {
        reading_skip(reading, row->fields[0].line, row->fields[0].value,
                     "nothing in the column of threats");
    }
    return true;
}

bool json_read(struct input *input, const struct plan *plan) {
    return json_rows_read(input, plan->columns, false, read_row, plan->columns);
}
