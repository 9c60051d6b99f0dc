// The ways in which markup spells a character: &#46; &#x2e; &period; \u002e \/
#pragma once

#include "core/base/utf8.h"

// How many bytes at the start of `text` stand for one character; 0 when none do. HTML's tab and
// line ends all give a tab, which a URL's parser drops as a browser drops them.
size_t reference_at(struct span text, uint32_t *character);
