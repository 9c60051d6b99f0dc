// Some editors and file systems store "ü" as "u" and a mark. Nearly all URLs have it as one letter.
#pragma once

#include "core/base/buffer.h"

// Appends `text` in Unicode's composed form (NFC), if that differs from it.
bool composed_append(struct buffer *out, struct span text);
