// The delta is itself sorted lines: "+line" for one that is there, "-line" for one that is not.
#include "core/wire/delta.h"

// Sorted lines. In a plain list every line counts as "+".
struct line_cursor {
    struct span rest;
    bool has_signs;
    bool is_done;
    bool is_present;
    struct span line;
};

static void advance(struct line_cursor *lines) {
    lines->line = span_take(&lines->rest, '\n');
    lines->is_done = !lines->line.length;
    lines->is_present = !lines->has_signs || span_starts_with(lines->line, SPAN("+"));
    lines->line = span_from(lines->line, lines->has_signs && !lines->is_done);
}

static struct line_cursor lines_of(struct span text, bool has_signs) {
    struct line_cursor lines = {.rest = text, .has_signs = has_signs};
    advance(&lines);
    return lines;
}

// Finds the lowest line among the streams. False when all are done.
static bool lowest_line(const struct line_cursor *streams, size_t count, struct span *lowest) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        if (!streams[i].is_done && (!found || span_compare(streams[i].line, *lowest) < 0)) {
            *lowest = streams[i].line;
            found = true;
        }
    }
    return found;
}

// Whether the stream is at `line`. If so it sets `is_present` and moves on.
static bool take(struct line_cursor *lines, struct span line, bool *is_present) {
    if (lines->is_done || !span_equals(lines->line, line)) {
        return false;
    }
    *is_present = lines->is_present;
    advance(lines);
    return true;
}

bool line_delta_extend(struct span older, struct span previous, struct span next,
                       struct buffer *out) {
    struct line_cursor streams[] = {lines_of(older, true), lines_of(previous, false),
                                    lines_of(next, false)};
    for (struct span line = {0}; lowest_line(streams, COUNT_OF(streams), &line);) {
        bool was_present = false;
        bool is_present = false;
        bool changed_before = take(&streams[0], line, &(bool){false});
        take(&streams[1], line, &was_present);
        take(&streams[2], line, &is_present);
        if (changed_before || was_present != is_present) {
            buffer_append_byte(out, is_present ? '+' : '-');
            buffer_append_span(out, line);
            buffer_append_byte(out, '\n');
        }
    }
    return !out->failed;
}

bool line_delta_apply(struct span current, struct span delta, char *result, size_t length) {
    struct line_cursor streams[] = {lines_of(current, false), lines_of(delta, true)};
    size_t written = 0;
    for (struct span line = {0}; lowest_line(streams, COUNT_OF(streams), &line);) {
        bool is_present = false;
        take(&streams[0], line, &is_present);
        take(&streams[1], line, &is_present);
        if (is_present) {
            if (line.length >= length - written) {
                return false;
            }
            memcpy(result + written, line.data, line.length);
            written += line.length;
            result[written++] = '\n';
        }
    }
    return written == length;
}
