// A delta gives the final state of everything that changed at any time since some version. It
// therefore applies to that version and to every later one, and a handful of them serve clients of
// any age. See docs/formats.md.
//
// `extend` appends the delta that covers `older` (empty for none) and the step from `previous` to
// `next`. `apply` writes the result, of exactly `length` bytes. Both return false for a delta that
// is malformed, or when out of memory.
#pragma once

#include "core/base/buffer.h"

// For filters, bit by bit.
bool bit_delta_extend(struct span older, struct span previous, struct span next,
                      struct buffer *out);
bool bit_delta_apply(struct span current, struct span delta, char *result, size_t length);

// For sorted lines, each ended by '\n'.
bool line_delta_extend(struct span older, struct span previous, struct span next,
                       struct buffer *out);
bool line_delta_apply(struct span current, struct span delta, char *result, size_t length);
