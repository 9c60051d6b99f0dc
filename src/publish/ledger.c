#include "publish/ledger.h"

struct stored_field {
    const char *name;
    size_t offset;
};

static const struct stored_field numbers[] = {
    {"version", offsetof(struct ledger, version)},
    {"stale at", offsetof(struct ledger, stale_at)},
    {"last id", offsetof(struct ledger, run)},
    {"rebuilt at", offsetof(struct ledger, rebuilt_at)},
    {"must purge", offsetof(struct ledger, must_purge)},
    {"base id", offsetof(struct ledger, base_run)},
    {"filter sequence", offsetof(struct ledger, filter_sequence)},
    {"bucket bits", offsetof(struct ledger, bucket_bits)},
    {"hosts floor", offsetof(struct ledger, hosts_floor)},
    {"newest in base", offsetof(struct ledger, newest)},
    {"newest host floor", offsetof(struct ledger, newest_host_floor)},
    {"newest path floor", offsetof(struct ledger, newest_path_floor)},
};

static const struct stored_field texts[] = {
    {"private feeds", offsetof(struct ledger, private_feeds)},
    {"ranked hosts", offsetof(struct ledger, ranked_hosts)},
    {"newest base", offsetof(struct ledger, newest_base)},
};

static void *field_of(const struct ledger *ledger, struct stored_field field) {
    return (char *)ledger + field.offset;
}

void ledger_load(struct ledger *ledger, struct database *database) {
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        int64_t *number = field_of(ledger, numbers[i]);
        *number = database_number(database, numbers[i].name);
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct ledger_bytes *bytes = field_of(ledger, texts[i]);
        *bytes = (struct ledger_bytes){.stored = database_text(database, texts[i].name)};
    }
}

void ledger_save(const struct ledger *ledger, struct database *database) {
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const int64_t *number = field_of(ledger, numbers[i]);
        database_set_number(database, numbers[i].name, *number);
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const struct ledger_bytes *bytes = field_of(ledger, texts[i]);
        if (bytes->is_replaced) {
            database_set_text(database, texts[i].name, buffer_span(&bytes->next));
        }
    }
}

void ledger_free(struct ledger *ledger) {
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct ledger_bytes *bytes = field_of(ledger, texts[i]);
        buffer_free(&bytes->next);
    }
}
