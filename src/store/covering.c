#include "store/covering.h"

#include "core/match/walk.h"
#include "native/text/idna.h"

struct finder {
    struct record_scan scan;
    covering_visitor visit;
    void *context;
    struct buffer text, key;
};

// Visits the expression if it is stored. Whether anything deeper could be.
static bool visit_if_stored(struct finder *finder, const struct expression *expression) {
    finder->text.length = finder->key.length = 0;
    expression_append(&finder->text, expression);
    // Escaping at most triples an entry.
    if (finder->text.failed || expression->path.length > 3 * (size_t)ENTRY_MAX_TEXT_BYTES) {
        return false;
    }
    struct entry entry = entry_of_text(buffer_span(&finder->text));
    record_key_of(&entry, &finder->key);
    struct span key = buffer_span(&finder->key);
    struct record record;
    if (scan_seek(&finder->scan, key, &record) && span_equals(record.key, key)) {
        finder->visit(finder->context, &entry, &record.value);
    }
    if (key.length > KEY_PLAIN_BYTES) {
        key.length = KEY_PLAIN_BYTES;
    } else if (expression->any_case) {
        key.length--; // the mark ends an entry, and is not in deeper ones
    }
    return scan_seek(&finder->scan, key, &record) && span_starts_with(record.key, key);
}

static bool visit_expression(struct walk *walk, enum probe_kind kind,
                             const struct expression *expression) {
    return kind == PROBE_MARKER || visit_if_stored(walk->context, expression);
}

void visit_covering(struct database *database, struct span text, covering_visitor visit,
                    void *context) {
    static const struct depth any_depth = {UINT32_MAX, UINT32_MAX, true};
    struct finder finder = {
        .scan = scan_begin(database, false), .visit = visit, .context = context};
    struct url_parser parser = {.to_ascii = idna_to_ascii};
    struct walk walk = {
        .parser = &parser, .depth = &any_depth, .visit = visit_expression, .context = &finder};
    walk_url(&walk, text);
    url_parser_free(&parser);
    buffer_free(&finder.text);
    buffer_free(&finder.key);
    scan_end(&finder.scan);
}

uint64_t count_listed_under(struct database *database, const struct entry *host) {
    struct buffer key = {0};
    record_key_of(host, &key);
    struct record_scan scan = scan_begin(database, false);
    struct record record;
    uint64_t count = 0;
    for (bool found = scan_seek(&scan, buffer_span(&key), &record);
         found && span_starts_with(record.key, buffer_span(&key));
         found = scan_next(&scan, &record)) {
        if (record.key.length > key.length && record_is_listed(&record.value)) {
            count++;
        }
    }
    scan_end(&scan);
    buffer_free(&key);
    return count;
}
