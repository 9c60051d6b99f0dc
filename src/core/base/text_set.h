// Distinct strings in the order they were added, each with a number. The caller does the hashing.
#pragma once

#include "core/base/buffer.h"

struct text_item {
    uint64_t hash;
    size_t start;
    uint32_t length;
    uint32_t value;
};

// Start from {0}.
struct text_set {
    struct buffer text;
    struct buffer items;
    uint64_t *slots;
    size_t slot_count;
};

// Finds or adds, with the value 0. The item is valid until the next add. NULL when out of memory.
struct text_item *text_set_add(struct text_set *set, struct span text, uint64_t hash);
const struct text_item *text_set_find(const struct text_set *set, struct span text, uint64_t hash);

// Starts loading the slot that a text of this hash will need.
ALWAYS_INLINE void text_set_prefetch(const struct text_set *set, uint64_t hash) {
    if (set->slots) {
        __builtin_prefetch(&set->slots[(hash >> 32) & (set->slot_count - 1)]);
    }
}

// Frees what only adding and finding need.
void text_set_freeze(struct text_set *set);
void text_set_free(struct text_set *set);

static inline size_t text_set_count(const struct text_set *set) {
    return BUFFER_COUNT(&set->items, struct text_item);
}

static inline struct text_item *text_set_item(const struct text_set *set, size_t index) {
    return BUFFER_ITEMS(&set->items, struct text_item) + index;
}

ALWAYS_INLINE struct span text_set_text(const struct text_set *set, const struct text_item *item) {
    return (struct span){set->text.data + item->start, item->length};
}
