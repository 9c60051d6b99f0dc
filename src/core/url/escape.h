// Percent-escapes, as Safe Browsing's canonical form wants them.
#pragma once

#include "core/base/buffer.h"

// Unescapes in place until nothing changes, in one pass. Returns the new length.
size_t unescape_fully(char *text, size_t length);

// Appends `text` unescaped once. An escape is `mark` and two hexadecimal digits.
void append_unescaped(struct buffer *out, struct span text, char mark);

// Appends `text` with controls, spaces, non-ASCII bytes, '#', '%' and the bytes of `also` escaped.
void append_escaped(struct buffer *out, struct span text, const char *also);

// Drops the wide and invisible spaces, such as a no-break space or a byte order mark, that copied
// text brings along.
struct span without_leading_spaces(struct span text);

// Browsers drop tabs and newlines anywhere in a URL. Returns `text`, or a copy in `storage`.
struct span without_tabs_and_newlines(struct span text, struct buffer *storage);
