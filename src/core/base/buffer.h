// Growable bytes. A zeroed buffer is empty. Running out of memory is sticky, so a writer appends
// freely and looks at `failed` once.
#pragma once

#include "core/base/bytes.h"

struct buffer {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
};

bool buffer_grow(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);

// Makes room for `extra` more bytes and returns where they go, or NULL. The length is unchanged.
static inline char *buffer_reserve(struct buffer *buffer, size_t extra) {
    bool fits = buffer->capacity - buffer->length > extra;
    return fits || buffer_grow(buffer, extra) ? buffer->data + buffer->length : NULL;
}

static inline void buffer_append(struct buffer *buffer, const void *bytes, size_t length) {
    char *end = buffer_reserve(buffer, length);
    if (end && length) {
        memcpy(end, bytes, length);
        buffer->length += length;
    }
}

static inline void buffer_append_span(struct buffer *buffer, struct span text) {
    buffer_append(buffer, text.data, text.length);
}

static inline void buffer_append_byte(struct buffer *buffer, char byte) {
    buffer_append(buffer, &byte, 1);
}

ALWAYS_INLINE struct span buffer_span(const struct buffer *buffer) {
    return (struct span){buffer->data ? buffer->data : "", buffer->length};
}

// A buffer used as an array of `type`.
#define BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer)->data)
#define BUFFER_COUNT(buffer, type) ((buffer)->length / sizeof(type))
