#include "core/base/text_set.h"

#include <stdlib.h>

// A slot holds the high half of the hash, so that most misses touch no item, and the index plus 1.
static const uint64_t index_mask = UINT32_MAX;

static uint64_t *slot_for(const struct text_set *set, struct span text, uint64_t hash) {
    for (size_t at = (size_t)(hash >> 32);; at++) {
        uint64_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot) {
            return slot;
        }
        if ((*slot ^ hash) <= index_mask &&
            span_equals(text_set_text(set, text_set_item(set, (*slot & index_mask) - 1)), text)) {
            return slot;
        }
    }
}

static bool grow(struct text_set *set) {
    size_t count = set->slot_count ? set->slot_count * 2 : 64;
    uint64_t *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < set->slot_count; i++) {
        if (set->slots[i]) {
            size_t at = (size_t)(set->slots[i] >> 32);
            while (slots[at & (count - 1)]) {
                at++;
            }
            slots[at & (count - 1)] = set->slots[i];
        }
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    return true;
}

struct text_item *text_set_add(struct text_set *set, struct span text, uint64_t hash) {
    size_t count = text_set_count(set);
    if (count >= set->slot_count / 4 * 3 && (count > INT32_MAX || !grow(set))) {
        return NULL;
    }
    uint64_t *slot = slot_for(set, text, hash);
    if (!*slot) {
        struct text_item item = {hash, set->text.length, (uint32_t)text.length, 0};
        if (!buffer_reserve(&set->text, text.length) || !buffer_reserve(&set->items, sizeof item)) {
            return NULL;
        }
        buffer_append_span(&set->text, text);
        buffer_append(&set->items, &item, sizeof item);
        *slot = (hash & ~index_mask) | (count + 1);
    }
    return text_set_item(set, (*slot & index_mask) - 1);
}

const struct text_item *text_set_find(const struct text_set *set, struct span text, uint64_t hash) {
    uint64_t slot = set->slots ? *slot_for(set, text, hash) : 0;
    return slot ? text_set_item(set, (slot & index_mask) - 1) : NULL;
}

void text_set_freeze(struct text_set *set) {
    free(set->slots);
    set->slots = NULL;
    set->slot_count = 0;
}

void text_set_free(struct text_set *set) {
    text_set_freeze(set);
    buffer_free(&set->text);
    buffer_free(&set->items);
}
