// What all targets share.
#pragma once

#include "core/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

static inline void require_at(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: false: %s\n", file, line, condition);
        abort();
    }
}

#define require(condition) require_at(condition, #condition, __FILE__, __LINE__)

// A copy with nothing around it, so that ASan sees a read of one byte too many.
static inline struct span copy_of(struct span bytes) {
    char *copy = malloc(bytes.length); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
    require(copy);
    return (struct span){memcpy(copy, bytes.data, bytes.length), bytes.length};
}

// Copies the parts of an input, which "\n~~\n" divides. Those that it lacks are empty.
static inline void split_input(const uint8_t *data, size_t size, struct span *parts, size_t count) {
    const struct span divider = SPAN("\n~~\n");
    struct span rest = {(const char *)data, size};
    for (size_t i = 0; i < count; i++) {
        const char *end =
            i + 1 < count ? memmem(rest.data, rest.length, divider.data, divider.length) : NULL;
        parts[i] = copy_of(span_first(rest, end ? (size_t)(end - rest.data) : rest.length));
        rest = span_from(rest, parts[i].length + (end ? divider.length : 0));
    }
}

static inline void free_copies(struct span *copies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free((void *)copies[i].data);
    }
}
