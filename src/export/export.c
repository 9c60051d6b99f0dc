#include "export/export.h"

#include "export/syntaxes.h"
#include "native/text/text.h"
#include "store/readable.h"

enum {
    WRITE_BYTES = 64 * 1024
};

struct export {
    struct locked_list *list;
    const struct export_request *request;
    const struct syntax *syntax;
    struct export_counts *counts;
    struct buffer out, widened, entry, text;
};

const char *omission_text(enum omission omission) {
    static const char *const texts[OMISSION_COUNT] = {
        [OMITTED_NOT] = "",
        [OMITTED_PRIVATE] = "may not be redistributed; --include-private writes them",
        [OMITTED_PATH] = "are paths, which this format cannot hold",
        [OMITTED_ADDRESS] = "are IP addresses, which this format cannot hold",
        [OMITTED_NAME] = "are names that DNS cannot hold",
    };
    return texts[omission];
}

// A feed's licence may ask for its credit.
static void append_credits(struct export *export) {
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        const struct feed_state *feed = &export->list->feeds.feeds[id];
        if (feed->name[0] && feed->credit[0]) {
            text_append_format(&export->out, "%c With entries from ", export->syntax->comment);
            text_append_printable(&export->out, span_of(feed->credit));
            buffer_append_byte(&export->out, '\n');
        }
    }
}

static void export_record(struct export *export, const struct record *record) {
    struct entry entry;
    if (!record_is_listed(&record->value) || !record_entry(record, &export->entry, &entry)) {
        return;
    }
    entry = entry_of_text(entry.text);
    export->text.length = 0;
    entry_append_reachable(&export->text, &entry);
    const struct rule rule = {&entry, buffer_span(&export->text), &export->list->exclusions};
    enum omission omission = syntax_omits(export->syntax, &rule);
    if (!omission && !export->request->includes_private &&
        !record_is_readable(&record->value, &export->list->feeds)) {
        omission = OMITTED_PRIVATE;
    }
    export->counts->by_omission[omission]++;
    if (!omission) {
        export->syntax->append(record_is_widened(&record->value) ? &export->widened : &export->out,
                               &rule);
        export->counts->on_one_gateway +=
            entry_is_ipfs(&entry) && !export->syntax->covers_all_gateways ? 1 : 0;
    }
}

static bool export_entries(struct export *export, struct problem *problem) {
    struct database *database = &export->list->database;
    bool is_written = true;
    struct record_scan scan = scan_begin(database, false);
    for (struct record record; is_written && scan_next(&scan, &record);) {
        export_record(export, &record);
        is_written = export->out.length < WRITE_BYTES || export->request->write(&export->out);
    }
    scan_end(&scan);
    if (export->widened.length) {
        text_append_format(
            &export->out,
            "%c Widened: a page on each of these sites was reported, not the whole site.\n",
            export->syntax->comment);
    }
    if (export->entry.failed || export->text.failed) {
        return fail_memory(problem);
    }
    return is_written && database_check(database, problem) &&
           export->request->write(&export->out) && export->request->write(&export->widened);
}

bool export_list(struct locked_list *list, const struct export_request *request,
                 struct export_counts *counts, struct problem *problem) {
    struct export export = {list, request, syntax_named(request->format), .counts = counts};
    *counts = (struct export_counts){0};
    problem->text[0] = '\0';
    if (!export.syntax) {
        return fail(problem, "there is no format \"%s\"", request->format);
    }
    exclusions_load(&list->exclusions, &list->database);
    if (!exclusions_prepare(&list->exclusions, problem)) {
        return false;
    }
    if (export.syntax->begin) {
        export.syntax->begin(&export.out, list);
    }
    append_credits(&export);
    bool ok = export_entries(&export, problem);
    buffer_free(&export.out);
    buffer_free(&export.widened);
    buffer_free(&export.entry);
    buffer_free(&export.text);
    return ok;
}
