#include "store/decisions.h"

#include <errno.h>

// A row's key is its entry's record key. Its value is this, the entry's text and the note.
struct row_head {
    int64_t decided_at, ends_at;
    uint32_t entry_length;
    uint16_t category, delists;
};

struct row {
    struct buffer key, value;
};

static struct row encode(const struct decision *decision) {
    const struct row_head head = {decision->decided_at, decision->ends_at,
                                  (uint32_t)decision->entry.text.length, decision->category,
                                  decision->delists};
    struct row row = {0};
    record_key_of(&decision->entry, &row.key);
    buffer_append(&row.value, &head, sizeof head);
    buffer_append_span(&row.value, decision->entry.text);
    buffer_append_span(&row.value, decision->note);
    return row;
}

// Whether it was whole.
static bool free_row(struct row *row) {
    bool has_memory = !row->key.failed && !row->value.failed;
    buffer_free(&row->key);
    buffer_free(&row->value);
    return has_memory;
}

static bool decode(struct span value, struct decision *decision) {
    struct row_head head;
    if (value.length < sizeof head) {
        return false;
    }
    memcpy(&head, value.data, sizeof head);
    struct span texts = span_from(value, sizeof head);
    if (!head.entry_length || head.entry_length > texts.length) {
        return false;
    }
    *decision = (struct decision){entry_of_text(span_first(texts, head.entry_length)),
                                  head.delists,
                                  head.category,
                                  head.decided_at,
                                  head.ends_at,
                                  span_from(texts, head.entry_length)};
    return true;
}

bool change_decide(struct change *change, const struct decision *decision) {
    const struct claim claim = {
        .feed = MANUAL_FEED, .category = decision->category, .delists = decision->delists};
    struct row row = encode(decision);
    change_put(change, TABLE_DECISIONS, buffer_span(&row.key), buffer_span(&row.value));
    return free_row(&row) &&
           claims_add(&change->claims, &decision->entry, claim) != CLAIM_NO_MEMORY;
}

bool change_forget(struct change *change, const struct entry *entry) {
    const struct claim claim = {.feed = MANUAL_FEED, .forgets = true};
    struct row row = {0};
    record_key_of(entry, &row.key);
    change_put(change, TABLE_DECISIONS, buffer_span(&row.key), SPAN(""));
    return free_row(&row) && claims_add(&change->claims, entry, claim) != CLAIM_NO_MEMORY;
}

bool decisions_end_expired(struct database *database, int64_t now, struct change *change) {
    bool has_memory = true;
    struct row_scan rows = row_scan_begin(database, TABLE_DECISIONS);
    for (struct span key, value; has_memory && row_scan_next(&rows, &key, &value);) {
        struct decision decision;
        if (decode(value, &decision) && decision.ends_at && decision.ends_at <= now) {
            has_memory = change_forget(change, &decision.entry);
        }
    }
    row_scan_end(&rows);
    return has_memory;
}

bool decision_of_record(const struct record_value *value, const struct entry *entry,
                        struct decision *decision) {
    *decision =
        (struct decision){*entry, .delists = value->flags & RECORD_DELISTED, .note = SPAN("")};
    if (record_is_manual(value)) {
        decision->category = value->sources[0].category;
    }
    // The entry's date is the decision's only if no feed had it first.
    if (record_is_manual(value) && value->source_count == 1) {
        decision->decided_at = (int64_t)value->since_day * SECONDS_IN_DAY;
    }
    return decision->delists || record_is_manual(value);
}

void decision_put(struct database *database, const struct decision *decision) {
    struct row row = encode(decision);
    if (!row.key.failed && !row.value.failed) {
        database_put(database, TABLE_DECISIONS, buffer_span(&row.key), buffer_span(&row.value),
                     false);
    }
    if (!free_row(&row) && !database->error) {
        database->error = ENOMEM;
    }
}

bool decision_find(struct database *database, const struct entry *entry,
                   struct decision *decision) {
    struct buffer key = {0};
    record_key_of(entry, &key);
    bool is_found =
        !key.failed && decode(database_get(database, TABLE_DECISIONS, buffer_span(&key)), decision);
    buffer_free(&key);
    return is_found;
}

static void each_in_records(struct database *database, decision_visitor visit, void *context) {
    struct buffer text = {0};
    struct record_scan scan = scan_begin(database, false);
    for (struct record record; scan_next(&scan, &record);) {
        struct entry entry = {0};
        struct decision decision;
        if (decision_of_record(&record.value, &entry, &decision) &&
            record_entry(&record, &text, &decision.entry)) {
            visit(context, &decision);
        }
    }
    scan_end(&scan);
    buffer_free(&text);
}

void decisions_each(struct database *database, decision_visitor visit, void *context) {
    if (database_number(database, "format") < STORE_FORMAT) {
        each_in_records(database, visit, context);
        return;
    }
    struct row_scan rows = row_scan_begin(database, TABLE_DECISIONS);
    for (struct span key, value; row_scan_next(&rows, &key, &value);) {
        struct decision decision;
        if (decode(value, &decision)) {
            visit(context, &decision);
        }
    }
    row_scan_end(&rows);
}
