// UTF-8, a character at a time.
#pragma once

#include "core/base/bytes.h"

enum {
    NOT_UTF8 = 0x110000,
    UTF8_MAX_BYTES = 4,
};

// Decodes the character at `*at` and moves past it, or past one byte for NOT_UTF8.
uint32_t utf8_next(struct span text, size_t *at);

// Returns how many bytes it wrote.
size_t utf8_write(char *out, uint32_t character);
