// A record of format 1 is a valid one of format 2. But some entries now have another form (wrapped
// URLs, IPFS content, victims' addresses), decisions have rows, and a backlog is told from news.
#include "store/migration.h"

#include "store/decisions.h"
#include "store/exclusions.h"

struct migration {
    struct database *database;
    struct exclusions exclusions;
    struct buffer old_text, url, new_text, key, encoded;
};

// False when the entry stays as it is. So does one whose new form is excluded: it still matches as
// it was written, and must not come to block a good site.
static bool find_new_form(struct migration *migration, const struct entry *old,
                          struct entry *form) {
    struct buffer *url = &migration->url;
    url->length = 0;
    buffer_append_span(url, SPAN("http://"));
    buffer_append_span(url, entry_shown(old));
    if (entry_parse(&migration->exclusions.parser, buffer_span(url), entry_is_any_case(old),
                    &migration->new_text, form) != ENTRY_OK) {
        return false;
    }
    *form = exclusions_narrow(&migration->exclusions, form);
    return !span_equals(form->text, old->text) &&
           exclusions_judge(&migration->exclusions, form) == EXCLUSION_NONE;
}

// Several entries may come to share one form. Of opposite decisions, the one that lists stands.
static void absorb(struct record_value *value, const struct record_value *other) {
    for (size_t i = 0; i < other->source_count; i++) {
        record_set_source(value, other->sources[i]);
    }
    value->since_day = earlier_day(value->since_day, other->since_day);
    value->flags |= other->flags & RECORD_DELISTED;
    if (record_is_manual(value)) {
        value->flags &= ~RECORD_DELISTED;
    }
}

static void put_record(struct migration *migration, const struct entry *entry,
                       struct record *record) {
    migration->key.length = 0;
    record->tail = record_key_of(entry, &migration->key);
    record_encode(record, &migration->encoded);
    database_put(migration->database, TABLE_ENTRIES, buffer_span(&migration->key),
                 buffer_span(&migration->encoded), false);
    struct decision decision;
    if (decision_of_record(&record->value, entry, &decision)) {
        decision_put(migration->database, &decision);
    }
}

static void migrate_record(struct migration *migration, struct record *record) {
    struct record_value *value = &record->value;
    struct entry entry;
    struct entry form;
    if (!record_entry(record, &migration->old_text, &entry)) {
        return;
    }
    // The next read of a feed that dates the entry takes this back.
    if (value->run <= 1) {
        value->flags |= RECORD_BACKLOG;
    }
    if (find_new_form(migration, &entry, &form)) {
        entry = form;
        // The counting filter holds the old key, so the next run must fold.
        database_set_number(migration->database, "filter sequence", 0);
        value->flags &= ~RECORD_PLACEMENT;
        value->exclusion =
            value->exclusion == EXCLUSION_ALLOWED ? EXCLUSION_ALLOWED : EXCLUSION_NONE;
    }
    struct record other;
    if (database_find(migration->database, &entry, &other)) {
        absorb(value, &other.value);
    }
    put_record(migration, &entry, record);
}

bool migration_run(struct database *database, struct problem *problem) {
    if (database_number(database, "format") == STORE_FORMAT) {
        return true;
    }
    struct migration migration = {.database = database};
    exclusions_load(&migration.exclusions, database);
    bool ok = exclusions_prepare(&migration.exclusions, problem);
    // The old records are read as committed, and the table is filled anew.
    struct record_scan scan = scan_begin(database, true);
    database_clear(database, TABLE_ENTRIES);
    for (struct record record; ok && scan_next(&scan, &record);) {
        migrate_record(&migration, &record);
    }
    scan_end(&scan);
    database_set_number(database, "format", STORE_FORMAT);

    struct buffer *buffers[] = {&migration.old_text, &migration.url, &migration.new_text,
                                &migration.key, &migration.encoded};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        ok = ok && (!buffers[i]->failed || fail_memory(problem));
        buffer_free(buffers[i]);
    }
    exclusions_free(&migration.exclusions);
    return ok && database_commit(database, problem);
}
