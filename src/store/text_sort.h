#pragma once

#include "core/base/text_set.h"

// Puts the items in byte order. Nothing can be added or found afterwards. No text may be another
// one followed by NUL bytes.
void text_set_sort(struct text_set *set);
