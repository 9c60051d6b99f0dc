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
    if (lines->has_signs && !lines->is_done) {
        lines->line = span_from(lines->line, 1);
    }
}

static struct line_cursor lines_of(struct span text, bool has_signs) {
    struct line_cursor lines = {.rest = text, .has_signs = has_signs};
    advance(&lines);
    return lines;
}

// Two cursors walked together, and the line that they are at.
struct line_pair {
    struct line_cursor older, newer;
    struct span line;
    bool is_in_older, is_in_newer;
    bool is_present; // by the newer one, if it has the line
};

static bool next_line(struct line_pair *pair) {
    struct line_cursor *older = &pair->older;
    struct line_cursor *newer = &pair->newer;
    int order = older->is_done || newer->is_done ? 0 : span_compare(older->line, newer->line);
    pair->is_in_older = !older->is_done && order <= 0;
    pair->is_in_newer = !newer->is_done && order >= 0;
    const struct line_cursor *deciding = pair->is_in_newer ? newer : older;
    pair->line = deciding->line;
    pair->is_present = deciding->is_present;
    if (pair->is_in_older) {
        advance(older);
    }
    if (pair->is_in_newer) {
        advance(newer);
    }
    return pair->is_in_older || pair->is_in_newer;
}

static void append_signed(struct buffer *out, bool is_present, struct span line) {
    buffer_append_byte(out, is_present ? '+' : '-');
    buffer_append_span(out, line);
    buffer_append_byte(out, '\n');
}

void line_delta_between(struct span previous, struct span next, struct buffer *out) {
    struct line_pair pair = {.older = lines_of(previous, false), .newer = lines_of(next, false)};
    while (next_line(&pair)) {
        if (pair.is_in_older != pair.is_in_newer) {
            append_signed(out, pair.is_in_newer, pair.line);
        }
    }
}

bool line_delta_join(struct span older, struct span newer, struct buffer *out) {
    struct line_pair pair = {.older = lines_of(older, true), .newer = lines_of(newer, true)};
    while (next_line(&pair)) {
        append_signed(out, pair.is_present, pair.line);
    }
    return true;
}

// The result's length, or more than `room` if it does not fit.
static size_t apply_within(struct span current, struct span delta, char *result, size_t room) {
    struct line_pair pair = {.older = lines_of(current, false), .newer = lines_of(delta, true)};
    size_t written = 0;
    while (next_line(&pair)) {
        if (pair.is_present) {
            if (pair.line.length >= room - written) {
                return SIZE_MAX;
            }
            memcpy(result + written, pair.line.data, pair.line.length);
            written += pair.line.length;
            result[written++] = '\n';
        }
    }
    return written;
}

bool line_delta_apply(struct span current, struct span delta, char *result, size_t length) {
    return apply_within(current, delta, result, length) == length;
}

void line_delta_append_applied(struct span current, struct span delta, struct buffer *out) {
    size_t room = current.length + delta.length + 1; // a last line may lack its end
    char *result = buffer_reserve(out, room);
    if (result) {
        out->length += apply_within(current, delta, result, room);
    }
}
