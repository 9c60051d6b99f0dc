#include "store/feed_table.h"

// A state's key is the feed's id, and a note's is the id and its kind.
#define STATE_KEY(id) ((struct span){(char[]){(char)(id)}, 1})
#define NOTE_KEY(id, note) ((struct span){(char[]){(char)(id), (char)(note)}, 2})

void feed_table_load(struct feed_table *table, struct database *database) {
    memset(table, 0, sizeof *table);
    table->feeds[MANUAL_FEED] = (struct feed_state){.name = "manual"};
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        struct feed_state *feed = &table->feeds[id];
        struct span stored = database_get(database, TABLE_FEEDS, STATE_KEY(id));
        if (stored.length && stored.length <= sizeof *feed) {
            memcpy(feed, stored.data, stored.length);
        }
        feed->name[FEED_NAME_BYTES - 1] = feed->credit[FEED_CREDIT_BYTES - 1] = '\0';
    }
}

static void save_value(struct database *database, struct span key, struct span value) {
    if (!value.length) {
        database_delete(database, TABLE_FEEDS, key);
    } else if (!span_equals(value, database_get(database, TABLE_FEEDS, key))) {
        database_put(database, TABLE_FEEDS, key, value, false);
    }
}

void feed_table_save(const struct feed_table *table, struct database *database) {
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        const struct feed_state *feed = &table->feeds[id];
        save_value(database, STATE_KEY(id),
                   (struct span){(const char *)feed, feed->name[0] ? sizeof *feed : 0});
        for (enum feed_note note = 0; note < NOTE_COUNT; note++) {
            if (table->new_notes[id][note].data) {
                save_value(database, NOTE_KEY(id, note), table->new_notes[id][note]);
            }
        }
    }
}

size_t feed_table_bytes(const struct feed_table *table) {
    enum {
        PAGE_BYTES = 4096
    };
    size_t bytes = 0;
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        for (enum feed_note note = 0; note < NOTE_COUNT && table->feeds[id].name[0]; note++) {
            bytes += table->new_notes[id][note].length + PAGE_BYTES;
        }
    }
    return bytes;
}

void feed_table_drop(struct feed_table *table, uint8_t id) {
    table->feeds[id] = (struct feed_state){0};
    for (enum feed_note note = 0; note < NOTE_COUNT; note++) {
        table->new_notes[id][note] = SPAN("");
    }
}

struct span feed_table_note(const struct feed_table *table, struct database *database, uint8_t id,
                            enum feed_note note) {
    struct span unsaved = table->new_notes[id][note];
    return unsaved.data ? unsaved : database_get(database, TABLE_FEEDS, NOTE_KEY(id, note));
}

int feed_table_find(const struct feed_table *table, const char *name) {
    for (size_t id = 0; id < COUNT_OF(table->feeds); id++) {
        if (strcmp(table->feeds[id].name, name) == 0) {
            return (int)id;
        }
    }
    return -1;
}
