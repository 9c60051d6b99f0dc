// The encoding of RFC 3492.
#pragma once

#include "core/base/buffer.h"

enum {
    PUNYCODE_MAX_CHARACTERS = 63
};

// Appends "xn--" and the encoded label.
void punycode_append(struct buffer *out, const uint32_t *characters, size_t count);
