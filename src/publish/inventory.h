// Every listed record, for the parts that are made afresh. It points into the store, so it is valid
// until the next write there, and any thread may read it.
#pragma once

#include "core/base/text_set.h"
#include "publish/ranking.h"

struct inventory_item {
    const char *key, *value;
    uint64_t rank;
    uint32_t value_length;
    uint16_t key_length;
    uint8_t plain_kind;
};

// Start from {0}.
struct inventory {
    struct buffer items;
};

bool inventory_take(struct inventory *inventory, struct database *database,
                    const struct feed_table *feeds, struct problem *problem);

static inline size_t inventory_count(const struct inventory *inventory) {
    return BUFFER_COUNT(&inventory->items, struct inventory_item);
}

static inline const struct inventory_item *inventory_item(const struct inventory *inventory,
                                                          size_t index) {
    return BUFFER_ITEMS(&inventory->items, struct inventory_item) + index;
}

void inventory_record(const struct inventory *inventory, size_t index, struct record *record);

// Adds to `texts` the `wanted` newest entries of that kind, each with its index as its value, and
// returns the lowest rank that is in: 0 when all are.
uint64_t inventory_choose_newest(const struct inventory *inventory, enum plain_kind kind,
                                 size_t wanted, struct text_set *texts);
