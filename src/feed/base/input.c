#include "feed/base/input.h"

#include <stdlib.h>

enum {
    EXCERPT_BYTES = 200,
};

bool input_fail_unpacking(struct reading *reading) {
    const struct unpack_request *unpacking = reading->unpacking;
    return reading_fail(reading, unpacking->is_over_limit ? FEED_TOO_LARGE : FEED_BROKEN, 0, "%s",
                        unpacking->problem->text);
}

// Turns "\r\n" and a lone "\r" into "\n". Returns the new length.
static size_t unify_line_ends(struct input *input, char *text, size_t length) {
    if (!input->after_return && !memchr(text, '\r', length)) {
        return length;
    }
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (byte != '\n' || !input->after_return) {
            text[kept++] = byte == '\r' ? '\n' : byte;
        }
        input->after_return = byte == '\r';
    }
    return kept;
}

// Moves as many waiting bytes to `out` as fit, and returns the length of their text.
static size_t decode(struct input *input, char *out, size_t room) {
    size_t length = input->bytes.length < room ? input->bytes.length : room;
    size_t used = length;
    if (input->from) {
        char *target = out;
        const char *source = input->bytes.data;
        UErrorCode status = U_ZERO_ERROR; // bad characters are replaced, and a full window is fine
        ucnv_convertEx(input->to, input->from, &target, out + room, &source,
                       source + input->bytes.length, input->pivot, &input->pivot_source,
                       &input->pivot_target, input->pivot + COUNT_OF(input->pivot), false, false,
                       &status);
        length = (size_t)(target - out);
        used = (size_t)(source - input->bytes.data);
    } else {
        memcpy(out, input->bytes.data, length);
    }
    input->bytes = span_from(input->bytes, used);
    return length;
}

// Moves the unread text to the front of the window and adds to it.
static bool fill(struct input *input) {
    size_t length = input->text.length;
    memmove(input->window, input->text.data, length);
    while (length < INPUT_WINDOW_BYTES && !input->is_last) {
        if (!input->bytes.length && !unpacked_next(input->file, &input->bytes)) {
            return input_fail_unpacking(input->reading);
        }
        bool is_drained = !input->bytes.length;
        char *end = input->window + length;
        size_t added = decode(input, end, INPUT_WINDOW_BYTES - length);
        input->is_last = is_drained && !added;
        length += unify_line_ends(input, end, added);
    }
    input->text = (struct span){input->window, length};
    return true;
}

bool input_open(struct input *input, struct reading *reading, struct unpacked *file) {
    *input = (struct input){reading, SPAN(""), .file = file, .window = malloc(INPUT_WINDOW_BYTES)};
    // An archive has its own proof of being whole.
    input->is_cut = reading->is_cut && !unpacked_was_packed(file);
    input->pivot_source = input->pivot_target = input->pivot;
    if (!input->window) {
        return reading_fail_memory(reading);
    }
    if (!unpacked_next(file, &input->bytes)) {
        return input_fail_unpacking(reading);
    }
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark_length = 0;
    int32_t length = input->bytes.length < 8 ? (int32_t)input->bytes.length : 8;
    const char *encoding =
        ucnv_detectUnicodeSignature(input->bytes.data, length, &mark_length, &status);
    input->bytes = span_from(input->bytes, (size_t)mark_length);
    if (encoding && strcmp(encoding, "UTF-8") != 0) {
        input->from = ucnv_open(encoding, &status);
        input->to = ucnv_open("UTF-8", &status);
    }
    return U_SUCCESS(status) ? fill(input)
                             : reading_fail(reading, FEED_BROKEN, 0, "cannot read %s", encoding);
}

void input_close(struct input *input) {
    ucnv_close(input->from);
    ucnv_close(input->to);
    free(input->window);
}

static bool skip_long_line(struct input *input) {
    reading_skip(input->reading, ++input->line, span_first(input->text, EXCERPT_BYTES),
                 "a line of over 1 MiB");
    while (span_find(input->text, '\n') == input->text.length && !input->is_last) {
        input->text.length = 0;
        if (!fill(input)) {
            return false;
        }
    }
    span_take(&input->text, '\n');
    return true;
}

static bool skip_stump(struct input *input) {
    input->reading->has_dropped_stump = true;
    reading_skip(input->reading, ++input->line, input->text,
                 "the download seems to end in the middle of this line");
    input->text.length = 0;
    return false;
}

bool input_next_line(struct input *input, struct span *line) {
    if (input->text.length < INPUT_LOOK_AHEAD_BYTES && !input->is_last && !fill(input)) {
        return false;
    }
    for (;;) {
        size_t length = span_find(input->text, '\n');
        bool is_unended = length == input->text.length;
        if (is_unended && input->is_last && length && input->is_cut) {
            return skip_stump(input);
        }
        if (!is_unended || (input->is_last && length)) {
            *line = span_first(input->text, length);
            input->text = span_from(input->text, is_unended ? length : length + 1);
            input->line++;
            return true;
        }
        if (input->is_last ||
            !(length == INPUT_WINDOW_BYTES ? skip_long_line(input) : fill(input))) {
            return false;
        }
    }
}

bool input_next_block(struct input *input, struct span *block) {
    if (!input->text.length && !input->is_last && !fill(input)) {
        return false;
    }
    *block = input->text;
    input->text.length = 0;
    return block->length > 0;
}

bool input_next_filled_line(struct input *input, struct span *line) {
    while (input_next_line(input, line)) {
        *line = span_trim(*line);
        if (line->length) {
            return true;
        }
    }
    return false;
}

void input_skip_lines(struct input *input, uint64_t count) {
    for (; count > 0; count--) {
        span_take(&input->text, '\n');
        input->line++;
    }
}

struct input input_sample(const struct input *input) {
    struct input sample = {input->reading, input->text, true, .line = input->line};
    if (!input->is_last) {
        const char *last_break = memrchr(sample.text.data, '\n', sample.text.length);
        sample.text.length = last_break ? (size_t)(last_break - sample.text.data) + 1 : 0;
    }
    return sample;
}
