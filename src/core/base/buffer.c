#include "core/base/buffer.h"

#include <stdlib.h>

bool buffer_grow(struct buffer *buffer, size_t extra) {
    if (extra > SIZE_MAX / 2 - buffer->length) {
        buffer->failed = true;
        return false;
    }
    size_t needed = buffer->length + extra + 1;
    size_t capacity = buffer->capacity + buffer->capacity / 2 + 64;
    capacity = capacity > needed ? capacity : needed;
    char *data = realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}
