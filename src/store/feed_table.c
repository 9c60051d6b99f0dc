#include "store/feed_table.h"

#include "native/text/text.h"

// A state's key is the feed's id, and a note's is the id and its kind. The clock takes the place of
// the manual feed, which has no state.
#define STATE_KEY(id) ((struct span){(char[]){(char)(id)}, 1})
#define NOTE_KEY(id, note) ((struct span){(char[]){(char)(id), (char)(note)}, 2})

static void load_struct(struct database *database, size_t id, void *out, size_t size) {
    struct span stored = database_get(database, TABLE_FEEDS, STATE_KEY(id));
    if (stored.length && stored.length <= size) {
        memcpy(out, stored.data, stored.length);
    }
}

void feed_table_load(struct feed_table *table, struct database *database) {
    memset(table, 0, sizeof *table);
    table->feeds[MANUAL_FEED] = (struct feed_state){.name = "manual"};
    load_struct(database, MANUAL_FEED, &table->clock, sizeof table->clock);
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        struct feed_state *feed = &table->feeds[id];
        load_struct(database, id, feed, sizeof *feed);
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
    save_value(database, STATE_KEY(MANUAL_FEED),
               (struct span){(const char *)&table->clock, sizeof table->clock});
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

static bool may_follow(int64_t earlier, int64_t later) {
    return later >= earlier - SECONDS_IN_DAY && later <= earlier + INT64_C(366) * SECONDS_IN_DAY;
}

int64_t feed_table_now(struct feed_table *table, int64_t clock_seconds) {
    struct feed_clock *clock = &table->clock;
    if (!clock->believed_at || may_follow(clock->believed_at, clock_seconds) ||
        (clock->odd_at && may_follow(clock->odd_at, clock_seconds))) {
        *clock = (struct feed_clock){.believed_at = clock_seconds};
    } else {
        clock->odd_at = clock_seconds;
    }
    return clock->believed_at;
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
