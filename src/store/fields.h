// Byte strings in one buffer, each after its length.
#pragma once

#include "core/base/buffer.h"

static inline void field_append(struct buffer *out, struct span field) {
    buffer_append(out, &(uint32_t){(uint32_t)field.length}, sizeof(uint32_t));
    buffer_append_span(out, field);
}

// `rest` must start with what `field_append` wrote.
static inline struct span field_take(struct span *rest) {
    struct span field = {rest->data + sizeof(uint32_t), load_u32(rest->data)};
    *rest = span_from(*rest, sizeof(uint32_t) + field.length);
    return field;
}
