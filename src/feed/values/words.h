// Names and labels as words: "phishDetailURL", "phish_detail_url" and "Phish detail URL" are alike.
// A vocabulary is lower-case words with a space before and after each: " url urls link ".
#pragma once

#include "core/base/category.h"

// Cuts the next word off `rest`. It is empty when there is none.
struct span words_next(struct span *rest);

bool words_is(struct span word, const char *vocabulary);
bool words_any(struct span text, const char *vocabulary);
// False for a text without words.
bool words_all(struct span text, const char *vocabulary);

// The category that a tag, title or file name speaks of last, or CATEGORY_OTHER.
enum category words_category(struct span text);
