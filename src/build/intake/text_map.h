// A text set whose hashing is done for it, as a map from text to a number.
#pragma once

#include "core/base/hash.h"
#include "core/base/text_set.h"

#include <sodium.h>

// Start from {0}. Running out of memory is sticky.
struct text_map {
    struct text_set set;
    uint64_t seed; // secret, so that a feed cannot crowd one part of the table
    bool failed;
    uint32_t spare; // stands in for a number that there was no room for
};

// The text's number, which starts at 0. Valid until the next call.
static inline uint32_t *text_map_at(struct text_map *map, struct span text) {
    if (!text_set_count(&map->set)) {
        map->seed = randombytes_random();
    }
    struct text_item *item =
        text_set_add(&map->set, text, hash_bytes(text.data, text.length, map->seed));
    map->failed |= !item;
    return item ? &item->value : &map->spare;
}

// 0 for a text that is not there.
static inline uint32_t text_map_get(const struct text_map *map, struct span text) {
    const struct text_item *item =
        text_set_find(&map->set, text, hash_bytes(text.data, text.length, map->seed));
    return item ? item->value : 0;
}

// Steps through the texts in the order they were added. Start `index` at 0.
static inline bool text_map_next(const struct text_map *map, size_t *index, struct span *text,
                                 uint32_t *number) {
    if (*index == text_set_count(&map->set)) {
        return false;
    }
    const struct text_item *item = text_set_item(&map->set, (*index)++);
    *text = text_set_text(&map->set, item);
    *number = item->value;
    return true;
}

// False if memory ran out at any time.
static inline bool text_map_free(struct text_map *map) {
    text_set_free(&map->set);
    return !map->failed;
}
