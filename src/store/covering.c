#include "store/covering.h"

#include "core/match/expression.h"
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
    key.length = key.length > KEY_PLAIN_BYTES ? KEY_PLAIN_BYTES : key.length - expression->any_case;
    return scan_seek(&finder->scan, key, &record) && span_starts_with(record.key, key);
}

static void visit_paths(struct finder *finder, const struct expression *suffix,
                        const struct path_forms *forms, const struct depth *depth) {
    for (size_t i = 0; i < forms->count; i++) {
        struct path_forms one = {{forms->forms[i]}, 1, i < forms->exact_count};
        struct step_walk steps = steps_of(suffix, &one, depth);
        while (next_step(&steps) && visit_if_stored(finder, &steps.step)) {
        }
    }
}

void visit_covering(struct database *database, struct span text, covering_visitor visit,
                    void *context) {
    static const struct depth any_depth = {UINT32_MAX, UINT32_MAX, true};
    struct finder finder = {
        .scan = scan_begin(database, false), .visit = visit, .context = context};
    struct url_parser parser = {.to_ascii = idna_to_ascii};
    struct url url;
    struct path_forms forms;
    if (url_parse(&parser, text, &url) == URL_OK && path_forms_of(&parser, &url, true, &forms)) {
        struct expression suffix;
        for (struct suffix_walk walk = suffixes_of(&url, &any_depth);
             next_suffix(&walk, &suffix);) {
            visit_if_stored(&finder, &suffix);
        }
        for (struct suffix_walk walk = suffixes_of(&url, &any_depth);
             next_suffix(&walk, &suffix);) {
            visit_paths(&finder, &suffix, &forms, &any_depth);
        }
    }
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
        count += record.key.length > key.length && record_is_listed(&record.value);
    }
    scan_end(&scan);
    buffer_free(&key);
    return count;
}
