#include "store/merge.h"

#include "list/public_file.h"
#include "store/fields.h"
#include "store/sources.h"

enum {
    // Seeking a host costs about as much as passing this many records.
    RECORDS_FOR_A_SEEK = 8,
    // Edits are kept while they number less than this part of the list.
    EDITS_DIVISOR = 4,
    FEW_EDITS = 2000,
};

// The broadest listed host above the records at hand.
struct cover {
    struct span key; // empty when there is none
    enum category category;
    bool is_widened;
};

struct merge {
    struct locked_list *list;
    const struct change *change;
    struct merge_options options;
    struct merge_result *result;
    uint64_t edits_left;
    struct record_scan stored; // as committed

    size_t next_claim;
    struct span claim_key, claim_tail; // empty once the claims are used up
    struct claim claim;

    // Keys that stay valid throughout, since they lie in the claims or in committed pages.
    struct cover cover;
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

static void update_sources(struct merge *merge, struct record *record) {
    struct record_value *value = &record->value;
    struct source_update update = sources_begin(value, merge->change, merge->list->now);
    for (; span_equals(merge->claim_key, record->key); advance_claim(merge)) {
        sources_apply(&update, merge->claim);
    }
    sources_end(&update);
    merge->result->has_turned_private |= update.has_turned_private;
    struct entry entry;
    if (!update.is_judged && merge->change->judges_kept && value->source_count &&
        record_entry(record, &merge->text, &entry)) {
        entry = entry_of_text(entry.text);
        value->exclusion = exclusions_judge(&merge->list->exclusions, &entry);
    }
}

static struct cover cover_of(const struct record *host) {
    return (struct cover){host->key, record_category(&host->value),
                          record_is_widened(&host->value)};
}

// An entry under a listed host needs a place of its own only if it says more than the host does.
static bool says_more(const struct record_value *value, const struct cover *cover) {
    return record_category(value) != cover->category ||
           (cover->is_widened && !record_is_widened(value));
}

static uint8_t placement_of(struct merge *merge, const struct record *record) {
    bool is_covered = merge->cover.key.length && span_starts_with(record->key, merge->cover.key);
    if (!record_is_listed(&record->value) ||
        (is_covered && !says_more(&record->value, &merge->cover))) {
        return 0;
    }
    struct span host = key_host(record->key);
    if (host.length == record->key.length) {
        if (!is_covered) {
            merge->cover = cover_of(record);
        }
        return RECORD_IN_FILTER;
    }
    bool is_marked = span_equals(host, merge->marked_host);
    merge->marked_host = host;
    return is_marked ? RECORD_IN_FILTER : RECORD_IN_FILTER | RECORD_HOLDS_MARKER;
}

static void update_placement(struct merge *merge, struct record *record) {
    struct record_value *value = &record->value;
    uint8_t placement = placement_of(merge, record);
    struct entry entry;
    if (placement != (value->flags & RECORD_PLACEMENT) &&
        record_entry(record, &merge->text, &entry)) {
        value->flags = (value->flags & ~RECORD_PLACEMENT) | placement;
        value->run = merge->options.run;
        // Only entries in the filter are in a bucket, so only they need it.
        digest_of(entry.text, value->digest);
    }
}

static struct totals share_of(const struct record_value *value) {
    return (struct totals){.entries = record_is_listed(value),
                           .suppressed = record_is_suppressed(value),
                           .filter_keys = !!(value->flags & RECORD_IN_FILTER) +
                                          !!(value->flags & RECORD_HOLDS_MARKER)};
}

static void count_record(struct merge *merge, const struct record *record, struct totals before) {
    struct merge_result *result = merge->result;
    struct totals after = share_of(&record->value);
    struct totals counted = merge->options.visits_all ? (struct totals){0} : before;
    result->totals.entries += after.entries - counted.entries;
    result->totals.suppressed += after.suppressed - counted.suppressed;
    result->totals.filter_keys += after.filter_keys - counted.filter_keys;
    result->added += after.entries > before.entries;
    result->removed += after.entries < before.entries;
    struct entry entry;
    if (after.entries != before.entries && merge->options.preview &&
        record_entry(record, &merge->text, &entry)) {
        merge->options.preview(merge->options.context, &entry, after.entries > before.entries);
    }
}

static void note_edit(struct merge *merge, struct span key, struct span before, struct span after) {
    struct merge_result *result = merge->result;
    if (merge->edits_left) {
        merge->edits_left--;
        field_append(&result->edits, key);
        field_append(&result->edits, before);
        field_append(&result->edits, after);
    } else if (result->has_all_edits) {
        result->has_all_edits = false;
        buffer_free(&result->edits);
    }
}

bool record_edit_take(struct span *rest, struct record_edit *edit) {
    if (!rest->length) {
        return false;
    }
    struct span key = field_take(rest);
    struct span before = field_take(rest);
    record_decode(key, field_take(rest), &edit->after);
    if (!record_decode(key, before, &edit->before)) {
        record_start(&edit->before, key, edit->after.tail);
    }
    return true;
}

// `stored` is empty for a new record.
static void merge_record(struct merge *merge, struct record *record, struct span stored,
                         bool is_last) {
    struct totals before = share_of(&record->value);
    update_sources(merge, record);
    update_placement(merge, record);
    count_record(merge, record, before);

    struct database *database = &merge->list->database;
    record_encode(record, &merge->encoded);
    struct span encoded = buffer_span(&merge->encoded);
    if (!database->is_writable || span_equals(encoded, stored)) {
        return;
    }
    if (before.entries || record_is_listed(&record->value)) {
        note_edit(merge, record->key, stored, encoded);
    }
    if (record->value.source_count || record->value.flags & RECORD_DELISTED) {
        database_put(database, TABLE_ENTRIES, record->key, encoded, is_last);
    } else {
        database_delete(database, TABLE_ENTRIES, record->key);
    }
}

static void merge_new_record(struct merge *merge, bool is_last) {
    struct record record;
    record_start(&record, merge->claim_key, merge->claim_tail);
    merge_record(merge, &record, SPAN(""), is_last);
}

// Merges all records and claims whose keys start with `prefix`.
static void merge_range(struct merge *merge, struct span prefix) {
    struct record record;
    bool has_record = scan_seek(&merge->stored, prefix, &record);
    for (; has_record && span_starts_with(record.key, prefix);
         has_record = scan_next(&merge->stored, &record)) {
        while (merge->claim_key.length && span_compare(merge->claim_key, record.key) < 0) {
            merge_new_record(merge, false);
        }
        merge_record(merge, &record, merge->stored.value, false);
    }
    while (merge->claim_key.length && span_starts_with(merge->claim_key, prefix)) {
        merge_new_record(merge, !has_record);
    }
}

// A listed host above the range. This run leaves it as it is, or the range would be its own.
static struct cover find_cover(struct merge *merge, struct span prefix) {
    struct record record;
    for (size_t length = 1; length < prefix.length; length++) {
        struct span host = span_first(prefix, length);
        if (prefix.data[length - 1] == '.' && scan_seek(&merge->stored, host, &record) &&
            span_equals(record.key, host) && record.value.flags & RECORD_IN_FILTER) {
            return cover_of(&record);
        }
    }
    return (struct cover){0};
}

// Those whose place in the filter can depend on this key: for a host all that it covers, and for a
// path its host's other paths, which share a marker.
static struct span range_of(struct span key) {
    return key_is_host(key) ? key : span_first(key, key_host(key).length + 1);
}

// The key of the next record after the range `done` that may lose a source, or an empty one.
static struct span next_at_risk(struct merge *merge, struct record_scan *scan, struct span done) {
    for (struct record record; scan_next(scan, &record);) {
        if (sources_are_at_risk(&record.value, merge->change, merge->list->now) &&
            !(done.length && span_starts_with(record.key, done))) {
            return record.key;
        }
    }
    return SPAN("");
}

static void merge_touched_ranges(struct merge *merge) {
    struct record_scan scan = scan_begin(&merge->list->database, true);
    struct span at_risk =
        change_risks_sources(merge->change) ? next_at_risk(merge, &scan, SPAN("")) : SPAN("");
    while (merge->claim_key.length || at_risk.length) {
        bool is_claim_first = merge->claim_key.length &&
                              (!at_risk.length || span_compare(merge->claim_key, at_risk) < 0);
        struct span range = range_of(is_claim_first ? merge->claim_key : at_risk);
        merge->cover = find_cover(merge, range);
        merge_range(merge, range);
        if (span_starts_with(at_risk, range)) {
            at_risk = next_at_risk(merge, &scan, range);
        }
    }
    scan_end(&scan);
}

static struct totals load_totals(struct database *database) {
    struct totals totals = {0};
    struct span stored = database_text(database, "totals");
    if (stored.length == sizeof totals) {
        memcpy(&totals, stored.data, sizeof totals);
    }
    return totals;
}

bool merge_change(struct locked_list *list, const struct change *change,
                  struct merge_options options, struct merge_result *result,
                  struct problem *problem) {
    struct database *database = &list->database;
    struct totals stored = load_totals(database);
    options.visits_all |=
        change->judges_kept || claims_count(&change->claims) * RECORDS_FOR_A_SEEK >= stored.entries;
    *result = (struct merge_result){.totals = options.visits_all ? (struct totals){0} : stored,
                                    .has_all_edits = true};
    struct merge merge = {.list = list,
                          .change = change,
                          .options = options,
                          .result = result,
                          .edits_left = FEW_EDITS + stored.entries / EDITS_DIVISOR,
                          .stored = scan_begin(database, true)};
    advance_claim(&merge);
    if (options.visits_all) {
        merge_range(&merge, SPAN(""));
    } else {
        merge_touched_ranges(&merge);
    }
    scan_end(&merge.stored);
    bool has_memory = !merge.text.failed && !merge.encoded.failed && !result->edits.failed &&
                      !change->rows.failed && !list->exclusions.protections.scratch.failed;
    if (has_memory && database->is_writable) {
        change_write_rows(change, database);
        database_set_text(database, "totals",
                          (struct span){(const char *)&result->totals, sizeof result->totals});
    }
    buffer_free(&merge.text);
    buffer_free(&merge.encoded);
    return database_check(database, problem) && (has_memory || fail_memory(problem));
}
