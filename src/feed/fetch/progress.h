// A download's progress bar on standard error.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Start from {.name = …}.
struct progress {
    const char *name;
    uint64_t shown_step;
    bool is_shown;
};

// `total` is 0 when unknown.
void progress_show(struct progress *progress, uint64_t done, uint64_t total);
void progress_clear(struct progress *progress);
