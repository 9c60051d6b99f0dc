// A file as UTF-8 text whose lines end in "\n", seen through a window of fixed size.
#pragma once

#include "feed/base/reading.h"
#include "feed/unpack/unpack.h"

#include <unicode/ucnv.h>

enum {
    INPUT_WINDOW_BYTES = 1024 * 1024,
    INPUT_LOOK_AHEAD_BYTES = 64 * 1024,
};

struct input {
    struct reading *reading;
    struct span text; // the unread part of the window; at first, the sample that shows the format
    bool is_last;     // nothing follows `text`
    bool is_cut;      // a last line without its line end is a stump
    uint64_t line;    // the number of the line that input_next_line gave last

    struct unpacked *file;
    struct span bytes; // unpacked, and not yet in the window
    char *window;
    bool after_return;
    UConverter *from, *to; // NULL for UTF-8
    UChar pivot[1024], *pivot_source, *pivot_target;
};

// Ends the reading with the cause that its unpacking gives.
bool input_fail_unpacking(struct reading *reading);

// Fills the window. Close the input whether or not this succeeds.
bool input_open(struct input *input, struct reading *reading, struct unpacked *file);
void input_close(struct input *input);

// These give text that lasts until the next call. They return false at the end, and after a
// failure, which the reading's status shows. A stump, and a line that overfills the window, are
// reported as skipped.
bool input_next_line(struct input *input, struct span *line);
bool input_next_block(struct input *input, struct span *block);

// Likewise, but trimmed and never blank.
bool input_next_filled_line(struct input *input, struct span *line);

// Passes over lines that are in the window.
void input_skip_lines(struct input *input, uint64_t count);

// An input over the whole lines now in the window, to look at without reading them. It lasts until
// `input` is read, and is not to be closed.
struct input input_sample(const struct input *input);
