#include "feed/progress.h"

#include <stdio.h>

#define CLEAR_LINE "\r\033[K"

enum {
    STEP_BYTES = 100000
};

void progress_show(struct progress *progress, uint64_t done, uint64_t total) {
    static const char bar[] = "========================";
    const int width = sizeof bar - 1;
    if (progress->is_shown && progress->shown_step == done / STEP_BYTES) {
        return;
    }
    progress->is_shown = true;
    progress->shown_step = done / STEP_BYTES;
    fprintf(stderr, CLEAR_LINE "%.32s ", progress->name);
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
