// Many strings in one call, end to end. wasm/src/boundary/batches.js knows the layout.
#pragma once

#include "core/base/bytes.h"

enum {
    BATCH_TEXTS = 64
};

extern struct batch {
    uint16_t lengths[BATCH_TEXTS]; // as JavaScript counts them, in UTF-16 units
    uint8_t answers[BATCH_TEXTS];
} batch;

// False when halves of a surrogate pair, from two strings, have joined into one character.
bool batch_split(struct span joined, size_t count, struct span texts[BATCH_TEXTS]);
