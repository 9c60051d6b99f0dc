// Others' text on its way into HTML.
#pragma once

#include "core/base/buffer.h"

// The text stays text, in an element and in a quoted attribute.
void html_append_text(struct buffer *out, struct span text);

// A link for a web or e-mail address, and plain text for anything else.
void html_append_address(struct buffer *out, struct span address);

bool html_is_web_address(struct span text);
