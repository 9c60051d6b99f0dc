// The Public Suffix List: a rule a line, up to the first blank.
#include "feed/formats/formats.h"
#include "feed/values/cell.h"

static bool is_rule(struct span rule) {
    for (size_t i = 0; i < rule.length; i++) {
        char c = rule.data[i];
        if (!ascii_is_letter(c) && !ascii_is_digit(c) && (uint8_t)c < 0x80 &&
            !is_one_of(c, "!*.-_")) {
            return false;
        }
    }
    return true;
}

bool suffixes_read(struct input *input) {
    struct reading *reading = input->reading;
    bool ok = true;
    for (struct span line; ok && input_next_filled_line(input, &line);) {
        if (line.data[0] == '#' || span_starts_with(line, SPAN("//"))) {
            continue;
        }
        struct span rule = cell_next_token(&line);
        ok = is_rule(rule) ? reading_add(reading, input->line, rule)
                           : reading_fail(reading, FEED_BROKEN, input->line,
                                          "this is not a rule of the Public Suffix List");
    }
    return reading->status == FEED_OK;
}
