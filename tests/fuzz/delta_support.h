// What holds for both kinds of delta.
#pragma once

#include "core/wire/delta.h"
#include "support.h"

enum {
    VERSION_COUNT = 4
};

struct delta_kind {
    void (*between)(struct span previous, struct span next, struct buffer *out);
    bool (*join)(struct span older, struct span newer, struct buffer *out);
    bool (*apply)(struct span current, struct span delta, char *result, size_t length);
};

static inline bool gives(struct delta_kind kind, struct span current, struct span delta,
                         struct span expected) {
    struct span result = copy_of(expected);
    memset((char *)result.data, '?', result.length);
    bool is_right = kind.apply(current, delta, (char *)result.data, result.length) &&
                    span_equals(result, expected);
    free_copies(&result, 1);
    return is_right;
}

static inline bool extend(struct delta_kind kind, struct span older, struct span previous,
                          struct span next, struct buffer *out) {
    struct buffer step = {0};
    kind.between(previous, next, &step);
    bool ok = kind.join(older, buffer_span(&step), out);
    buffer_free(&step);
    return ok;
}

// Any bytes may come as a delta. The signed hash of the result is what tells a wrong one.
static inline void use_as_delta(struct delta_kind kind, struct span delta, struct span previous,
                                struct span next) {
    struct buffer extended = {0};
    gives(kind, previous, delta, next);
    if (extend(kind, delta, previous, next, &extended)) {
        gives(kind, previous, buffer_span(&extended), next);
    }
    buffer_free(&extended);
}

// A delta that is extended through every version takes each of them to the last.
static inline void follow_versions(struct delta_kind kind, const struct span *versions) {
    struct buffer delta = {0};
    kind.between(versions[0], versions[1], &delta);
    for (size_t i = 2; i < VERSION_COUNT; i++) {
        struct buffer extended = {0};
        require(extend(kind, buffer_span(&delta), versions[i - 1], versions[i], &extended));
        buffer_free(&delta);
        delta = extended;
    }
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        require(gives(kind, versions[i], buffer_span(&delta), versions[VERSION_COUNT - 1]));
    }
    buffer_free(&delta);
}
