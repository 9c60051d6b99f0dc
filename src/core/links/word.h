// A run of text between blanks, quotes or angle brackets, as its reader is meant to see it: with
// defanging, HTML's character references and JSON's or Markdown's backslashes undone.
#pragma once

#include "core/base/buffer.h"

struct word {
    struct span text;  // an escaped blank, quote or angle bracket is a blank in it
    size_t start, end; // in the source
    // For each byte of the text and for its end: twice the offset that it came from, plus one if it
    // was defanged. NULL when the text is the source's own.
    const uint32_t *origins;
};

// The word that holds the byte at `anchor`, and starts no earlier than `floor`. It may point into
// `plain` and `origins`, whose `failed` the caller looks at.
struct word word_around(struct span source, size_t anchor, size_t floor, struct buffer *plain,
                        struct buffer *origins);

static inline size_t word_origin(const struct word *word, size_t at) {
    return word->origins ? word->origins[at] / 2 : word->start + at;
}

bool word_is_defanged(const struct word *word, size_t start, size_t end);
