#include "store/feed_table.h"

#include "native/text/text.h"

void feed_table_load(struct feed_table *table, struct database *database) {
    memset(table, 0, sizeof *table);
    table->feeds[MANUAL_FEED] = (struct feed_state){.name = "manual"};
    for (size_t id = MANUAL_FEED + 1; id < COUNT_OF(table->feeds); id++) {
        struct feed_state *feed = &table->feeds[id];
        struct span stored =
            database_get(database, TABLE_FEEDS, (struct span){&(char){(char)id}, 1});
        if (stored.length == sizeof *feed) {
            memcpy(feed, stored.data, sizeof *feed);
            feed->name[FEED_NAME_BYTES - 1] = feed->credit[FEED_CREDIT_BYTES - 1] = '\0';
        }
    }
}

void feed_table_save(const struct feed_table *table, struct database *database) {
    database_clear(database, TABLE_FEEDS);
    for (size_t id = MANUAL_FEED + 1; id < COUNT_OF(table->feeds); id++) {
        const struct feed_state *feed = &table->feeds[id];
        if (feed->name[0]) {
            database_put(database, TABLE_FEEDS, (struct span){&(char){(char)id}, 1},
                         (struct span){(const char *)feed, sizeof *feed}, true);
        }
    }
}

int feed_table_find(const struct feed_table *table, const char *name) {
    for (size_t id = 0; id < COUNT_OF(table->feeds); id++) {
        if (strcmp(table->feeds[id].name, name) == 0) {
            return (int)id;
        }
    }
    return -1;
}

void feed_table_write_credits(const struct feed_table *table, struct buffer *out) {
    size_t start = out->length;
    for (size_t id = 0; id < COUNT_OF(table->feeds); id++) {
        const struct feed_state *feed = &table->feeds[id];
        if (feed->name[0] && feed->credit[0]) {
            buffer_append(out, ",", out->length > start);
            text_append_json(out, span_of(feed->name));
            buffer_append_byte(out, ':');
            text_append_json(out, span_of(feed->credit));
        }
    }
}
