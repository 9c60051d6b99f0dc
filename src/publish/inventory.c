#include "publish/inventory.h"

#include "native/text/text_sort.h"

enum {
    AHEAD = 12 // records that are prefetched
};

bool inventory_take(struct inventory *inventory, struct database *database,
                    const struct feed_table *feeds, struct problem *problem) {
    struct buffer text = {0};
    struct record_scan scan = scan_begin(database, false);
    struct entry entry;
    for (struct record record; scan_next(&scan, &record);) {
        if (record_is_listed(&record.value) && record_entry(&record, &text, &entry)) {
            struct inventory_item item = {
                .key = record.key.data,
                .value = scan.value.data,
                .rank = rank_of(&record.value),
                .value_length = (uint32_t)scan.value.length,
                .key_length = (uint16_t)record.key.length,
                .plain_kind = (uint8_t)plain_kind_of(&record.value, &entry, feeds),
            };
            buffer_append(&inventory->items, &item, sizeof item);
        }
    }
    scan_end(&scan);
    bool has_memory = !text.failed && !inventory->items.failed;
    buffer_free(&text);
    return database_check(database, problem) && (has_memory || fail_memory(problem));
}

void inventory_record(const struct inventory *inventory, size_t index, struct record *record) {
    const struct inventory_item *item = inventory_item(inventory, index);
    if (index + AHEAD < inventory_count(inventory)) {
        __builtin_prefetch(item[AHEAD].key);
        __builtin_prefetch(item[AHEAD].value + item[AHEAD].value_length);
    }
    record_decode((struct span){item->key, item->key_length},
                  (struct span){item->value, item->value_length}, record);
}

uint64_t inventory_choose_newest(const struct inventory *inventory, enum plain_kind kind,
                                 size_t wanted, struct text_set *texts) {
    struct buffer ranks = {0};
    for (size_t i = 0; i < inventory_count(inventory); i++) {
        const struct inventory_item *item = inventory_item(inventory, i);
        if (item->plain_kind == kind) {
            buffer_append(&ranks, &item->rank, sizeof item->rank);
        }
    }
    struct cut cut = cut_at(&ranks, wanted);
    struct buffer text = {0};
    for (size_t i = 0; i < inventory_count(inventory); i++) {
        const struct inventory_item *item = inventory_item(inventory, i);
        if (item->plain_kind == kind && cut_admits(&cut, item->rank)) {
            struct record record;
            struct entry entry;
            inventory_record(inventory, i, &record);
            if (record_entry(&record, &text, &entry)) {
                text_set_append(texts, entry.text, (uint32_t)i);
            }
        }
    }
    texts->text.failed |= ranks.failed || text.failed;
    buffer_free(&ranks);
    buffer_free(&text);
    return cut.floor;
}
