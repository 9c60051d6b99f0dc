#include "store/merge.h"

#include "list/public_file.h"

enum {
    PLACEMENT = RECORD_IN_FILTER | RECORD_HOLDS_MARKER
};

struct merge {
    struct database *database;
    const struct change *change;
    struct exclusions *exclusions;
    uint32_t id;
    struct merge_result *result;

    size_t next_claim;
    struct span claim_key, claim_tail; // empty once the claims are used up
    struct claim claim;

    // Keys that stay valid throughout, since they lie in the claims or in committed pages.
    struct span covering_host;
    struct span marked_host;

    struct buffer text, encoded;
};

static void advance_claim(struct merge *merge) {
    const struct change *change = merge->change;
    while (merge->next_claim < claims_count(&change->claims)) {
        merge->claim =
            claims_at(&change->claims, merge->next_claim++, &merge->claim_key, &merge->claim_tail);
        if (merge->claim.feed == MANUAL_FEED ||
            change->actions[merge->claim.feed] == FEED_REPLACE) {
            return;
        }
    }
    merge->claim_key = SPAN("");
}

static void drop_replaced_sources(const struct merge *merge, struct record_value *value) {
    uint8_t kept = 0;
    for (size_t i = 0; i < value->source_count; i++) {
        if (merge->change->actions[value->sources[i].feed] == FEED_KEEP) {
            value->sources[kept++] = value->sources[i];
        }
    }
    value->source_count = kept;
}

// Sources stay in feed order, so that equal records are equal bytes.
static void apply_claim(struct record_value *value, struct claim claim) {
    size_t at = 0;
    while (at < value->source_count && value->sources[at].feed < claim.feed) {
        at++;
    }
    size_t replaced = at < value->source_count && value->sources[at].feed == claim.feed;
    size_t inserted = !claim.delists;
    memmove(value->sources + at + inserted, value->sources + at + replaced,
            (value->source_count - at - replaced) * sizeof *value->sources);
    value->source_count = (uint8_t)(value->source_count + inserted - replaced);
    if (inserted) {
        value->sources[at] = (struct source){claim.feed, (uint8_t)claim.category};
    }
    if (claim.feed == MANUAL_FEED) {
        value->flags = (value->flags & ~RECORD_DELISTED) | (claim.delists ? RECORD_DELISTED : 0);
    } else {
        value->exclusion = claim.exclusion;
    }
    value->since_day = claim.since_day < value->since_day ? claim.since_day : value->since_day;
}

static void update_sources(struct merge *merge, struct record *record) {
    drop_replaced_sources(merge, &record->value);
    bool is_claimed = false;
    for (; span_equals(merge->claim_key, record->key); advance_claim(merge)) {
        apply_claim(&record->value, merge->claim);
        is_claimed = true;
    }
    struct entry entry;
    if (!is_claimed && merge->change->judges_kept && record->value.source_count &&
        record_entry(record, &merge->text, &entry)) {
        entry = entry_of_text(entry.text);
        record->value.exclusion = exclusions_judge(merge->exclusions, &entry);
    }
}

static uint8_t placement_of(struct merge *merge, const struct record *record) {
    if (!record_is_listed(&record->value) ||
        (merge->covering_host.length && span_starts_with(record->key, merge->covering_host))) {
        return 0;
    }
    struct span host = key_host(record->key);
    if (host.length == record->key.length) {
        merge->covering_host = host;
        return RECORD_IN_FILTER;
    }
    bool is_marked = span_equals(host, merge->marked_host);
    merge->marked_host = host;
    return is_marked ? RECORD_IN_FILTER : PLACEMENT;
}

static void note_edits(struct merge *merge, const struct record *record, const struct entry *entry,
                       bool adds) {
    uint64_t hashes[2];
    size_t count = record_filter_hashes(record->value.flags, entry, hashes);
    for (size_t i = 0; i < count; i++) {
        struct filter_edit edit = {hashes[i], record->value.id, adds};
        buffer_append(&merge->result->edits, &edit, sizeof edit);
    }
}

static void update_placement(struct merge *merge, struct record *record) {
    struct record_value *value = &record->value;
    uint8_t placement = placement_of(merge, record);
    struct entry entry;
    if (placement != (value->flags & PLACEMENT) && record_entry(record, &merge->text, &entry)) {
        note_edits(merge, record, &entry, false);
        value->flags = (value->flags & ~PLACEMENT) | placement;
        value->id = merge->id;
        note_edits(merge, record, &entry, true);
        // Only entries in the filter are in a bucket, so only they need it.
        digest_of(entry.text, value->digest);
    }
    merge->result->filter_keys += (size_t)__builtin_popcount(placement);
}

// `stored` is empty for a new record.
static void merge_record(struct merge *merge, struct record *record, struct span stored,
                         bool is_last) {
    bool was_listed = record_is_listed(&record->value);
    update_sources(merge, record);
    update_placement(merge, record);
    bool is_listed = record_is_listed(&record->value);
    merge->result->entries += is_listed;
    merge->result->added += is_listed && !was_listed;
    merge->result->removed += was_listed && !is_listed;

    if (!record->value.source_count && !(record->value.flags & RECORD_DELISTED)) {
        database_delete(merge->database, TABLE_ENTRIES, record->key);
        return;
    }
    record_encode(record, &merge->encoded);
    if (!span_equals(buffer_span(&merge->encoded), stored)) {
        database_put(merge->database, TABLE_ENTRIES, record->key, buffer_span(&merge->encoded),
                     is_last);
    }
}

static void merge_new_record(struct merge *merge, bool is_last) {
    struct record record;
    record.key = merge->claim_key;
    record.tail = merge->claim_tail;
    memset(&record.value, 0, offsetof(struct record_value, sources));
    record.value.since_day = UINT16_MAX;
    merge_record(merge, &record, SPAN(""), is_last);
}

bool merge_change(struct database *database, const struct change *change,
                  struct exclusions *exclusions, uint32_t id, struct merge_result *result,
                  struct problem *problem) {
    struct merge merge = {.database = database,
                          .change = change,
                          .exclusions = exclusions,
                          .id = id,
                          .result = result};
    advance_claim(&merge);
    struct record_scan scan = scan_begin(database, true);
    for (struct record stored; scan_next(&scan, &stored);) {
        while (merge.claim_key.length && span_compare(merge.claim_key, stored.key) < 0) {
            merge_new_record(&merge, false);
        }
        merge_record(&merge, &stored, scan.value, false);
    }
    while (merge.claim_key.length && !database->error) {
        merge_new_record(&merge, true);
    }
    scan_end(&scan);
    bool has_memory = !merge.text.failed && !merge.encoded.failed && !result->edits.failed &&
                      !exclusions->protections.scratch.failed;
    buffer_free(&merge.text);
    buffer_free(&merge.encoded);
    return database_check(database, problem) && (has_memory || fail_memory(problem));
}
