// One label of a host name, from UTF-8 to the ASCII that a browser sends. The platform does the
// mapping, a label at a time, which keeps the cost linear in the host's length.
#pragma once

#include "core/url/url.h"

// Escaped so that the canonical form reads back as the same host.
#define HOST_DELIMITERS "/:?@[\\]"

// Whether browsers refuse a host that holds this ASCII character.
bool host_forbids(char c);

// In place: lowers ASCII letters, turns the other full stops into '.', and drops the invisible
// characters that IDNA ignores, so that no padding with them makes a label too long to map.
// Also applies the mappings that older platforms lack. Returns the new length.
size_t labels_prepare(char *name, size_t length);

// False, with nothing appended, when a browser would refuse the label.
bool label_append_ascii(struct buffer *out, struct span label, idna_function to_ascii);

// Judged by its form alone, so that an intranet's names and new top-level domains pass: it has no
// punctuation, space or symbol, but for a hyphen or an underscore before its end.
bool label_can_be_top_level(struct span label);
