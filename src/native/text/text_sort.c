// Multikey quicksort. Each item's `hash` caches the eight bytes being compared, so that
// partitioning never touches the text.
#include "native/text/text_sort.h"

#include "native/system/parallel.h"

#include <sodium.h>

enum {
    FEW_ITEMS = 12,
    // A large set is first split into parts of about this size, for threads to sort.
    PART_ITEMS = 1 << 16,
};

struct unsorted {
    struct text_item *items;
    size_t count, depth;
};

struct sorter {
    const struct text_set *set;
    uint64_t random;      // feeds cannot choose the pivots
    struct buffer *parts; // if given, collects what is left to sort instead of sorting it
};

static void load_chunks(const struct text_set *set, struct text_item *items, size_t count,
                        size_t depth) {
    for (size_t i = 0; i < count; i++) {
        struct span text = text_set_text(set, &items[i]);
        uint64_t chunk = 0;
        if (depth + 8 <= text.length) {
            chunk = load_u64(text.data + depth);
        } else if (depth < text.length) {
            memcpy(&chunk, text.data + depth, text.length - depth);
        }
        items[i].hash = __builtin_bswap64(chunk);
    }
}

static bool sorts_before(const struct text_set *set, const struct text_item *a,
                         const struct text_item *b) {
    return a->hash != b->hash ? a->hash < b->hash
                              : span_compare(text_set_text(set, a), text_set_text(set, b)) < 0;
}

static void sort_few(const struct text_set *set, struct text_item *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        struct text_item item = items[i];
        size_t at = i;
        for (; at && sorts_before(set, &item, &items[at - 1]); at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

// Moves the items up to `limit` to the front and counts them, with no branch to mispredict.
static size_t partition(struct text_item *items, size_t count, uint64_t limit) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        struct text_item item = items[i];
        items[i] = items[front];
        items[front] = item;
        front += item.hash <= limit;
    }
    return front;
}

static void sort_items(struct sorter *sorter, struct text_item *items, size_t count, size_t depth) {
    while (count > FEW_ITEMS) {
        if (sorter->parts && count <= PART_ITEMS &&
            buffer_reserve(sorter->parts, sizeof(struct unsorted))) {
            buffer_append(sorter->parts, &(struct unsorted){items, count, depth},
                          sizeof(struct unsorted));
            return;
        }
        sorter->random = sorter->random * UINT64_C(6364136223846793005) + 1;
        uint64_t pivot = items[(sorter->random >> 32) * count >> 32].hash;
        size_t below = pivot ? partition(items, count, pivot - 1) : 0;
        if (below) {
            sort_items(sorter, items, below, depth);
        } else {
            // The pivot is the lowest, so its equals are next, and differ further on.
            below = partition(items, count, pivot);
            load_chunks(sorter->set, items, below, depth + 8);
            if (below == count) {
                depth += 8;
                continue;
            }
            sort_items(sorter, items, below, depth + 8);
        }
        items += below;
        count -= below;
    }
    sort_few(sorter->set, items, count);
}

static void sort_part(void *context, size_t index) {
    const struct sorter *whole = context;
    struct unsorted part = BUFFER_ITEMS(whole->parts, struct unsorted)[index];
    sort_items(&(struct sorter){whole->set, whole->random + index, NULL}, part.items, part.count,
               part.depth);
}

void text_set_sort(struct text_set *set) {
    size_t count = text_set_count(set);
    struct buffer parts = {0};
    struct sorter sorter = {set, randombytes_random(), count > PART_ITEMS ? &parts : NULL};
    struct text_item *items = BUFFER_ITEMS(&set->items, struct text_item);
    text_set_freeze(set);
    load_chunks(set, items, count, 0);
    sort_items(&sorter, items, count, 0);
    if (parts.length) {
        parallel_for(BUFFER_COUNT(&parts, struct unsorted), sort_part, &sorter);
    }
    buffer_free(&parts);
}
