// A delta gives the final state of everything that changed at any time since some version. It
// therefore applies to that version and to every later one, and a handful of them serve clients of
// any age. See docs/formats.md.
//
// `between` appends the delta for one step. `join` appends the one that covers an older delta and
// the one that follows it. `apply` writes the result, of exactly `length` bytes. The last two
// return false for a delta that is malformed.
#pragma once

#include "core/base/buffer.h"

// For filters, bit by bit.
void bit_delta_between(struct span previous, struct span next, struct buffer *out);
bool bit_delta_join(struct span older, struct span newer, struct buffer *out);
bool bit_delta_apply(struct span current, struct span delta, char *result, size_t length);

// For sorted lines, each ended by '\n'.
void line_delta_between(struct span previous, struct span next, struct buffer *out);
bool line_delta_join(struct span older, struct span newer, struct buffer *out);
bool line_delta_apply(struct span current, struct span delta, char *result, size_t length);
// `apply` for a result of unknown length.
void line_delta_append_applied(struct span current, struct span delta, struct buffer *out);
