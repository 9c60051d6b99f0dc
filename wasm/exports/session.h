// What the URL exports share. Each JavaScript object has its own instance, and so its own of these.
#pragma once

#include "core/match/sieve.h"
#include "export.h"

extern struct url_parser parser;
extern struct sieve sieve;

// What a call gives back besides its number. JavaScript reads it before the next call.
extern struct buffer output;

static inline struct buffer *fresh_output(void) {
    output.length = 0;
    output.failed = false;
    return &output;
}
