#include "feed/fetch/progress.h"

#include "native/text/text.h"

#include <stdio.h>

#define CLEAR_LINE "\r\033[K"

enum {
    STEP_BYTES = 100000,
    NAME_BYTES = 32,
};

void progress_show(struct progress *progress, uint64_t done, uint64_t total) {
    static const char bar[] = "========================";
    const int width = sizeof bar - 1;
    if (progress->is_shown && progress->shown_step == done / STEP_BYTES) {
        return;
    }
    progress->is_shown = true;
    progress->shown_step = done / STEP_BYTES;
    struct buffer name = {0};
    text_append_printable(&name,
                          (struct span){progress->name, strnlen(progress->name, NAME_BYTES)});
    fprintf(stderr, CLEAR_LINE "%.*s ", (int)name.length, buffer_span(&name).data);
    buffer_free(&name);
    if (total && done <= total) {
        fprintf(stderr, "[%-*.*s] ", width, (int)(done * width / total), bar);
    }
    fprintf(stderr, "%.1f MB", (double)done / 1e6);
}

void progress_clear(struct progress *progress) {
    if (progress->is_shown) {
        fputs(CLEAR_LINE, stderr);
    }
    progress->is_shown = false;
}
