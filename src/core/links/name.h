// Where a host name starts and ends in a word. Most scripts leave no doubt, but Chinese, Japanese
// and others may touch it on either side, and may also be part of it:
//
//     请访问bank.example谢谢        the name is bank.example, or perhaps all of it
#pragma once

#include "core/base/bytes.h"

// Offsets in the word, in this order.
struct name {
    size_t wide_start, start;
    size_t end, wide_end; // a port or path can follow only `wide_end`
    bool has_dot;         // between `start` and `end`
};

// Reads the name at `at`. Where there is none, `wide_end` is `at`.
struct name name_at(struct span word, size_t at, bool follows_scheme);
