// Many strings in one call, for wasm/src/batches.js. They come joined by NULs.
#pragma once

#include "core/bytes.h"

enum {
    BATCH_TEXTS = 64
};

// One for each string of the last batch.
extern uint8_t batch_answers[BATCH_TEXTS];

// False when there are more than `count`, because one holds a NUL itself.
bool batch_split(struct span joined, size_t count, struct span texts[BATCH_TEXTS]);
