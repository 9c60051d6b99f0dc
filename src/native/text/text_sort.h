#pragma once

#include "core/base/text_set.h"

// Adds a text without looking for it, to a set that is only to be sorted. The texts must differ.
// Running out of memory shows in `text_set_has_failed`.
static inline void text_set_append(struct text_set *set, struct span text, uint32_t value) {
    struct text_item item = {0, set->text.length, (uint32_t)text.length, value};
    buffer_append_span(&set->text, text);
    if (!set->text.failed) {
        buffer_append(&set->items, &item, sizeof item);
    }
}

static inline bool text_set_has_failed(const struct text_set *set) {
    return set->text.failed || set->items.failed;
}

static inline struct span text_set_at(const struct text_set *set, size_t index) {
    return text_set_text(set, text_set_item(set, index));
}

// Puts the items in byte order. Nothing can be added or found afterwards. No text may be another
// one followed by NUL bytes.
void text_set_sort(struct text_set *set);
