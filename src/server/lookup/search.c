#include "server/lookup/search.h"

#include "native/text/text.h"

// One URL's findings, as they come.
struct sorting {
    struct span url;
    unsigned asked, reported; // threat types
    threat_visitor visit;
    void *context;
    bool takes_widened;
    bool saw_listed, saw_widened, saw_unconfirmed;
};

// A finding of no known kind answers to every type, so that no choice of types hides it.
static unsigned threat_types_of(const struct finding *finding) {
    if (finding->verdict == VERDICT_UNCONFIRMED || finding->category == CATEGORY_OTHER) {
        return ALL_THREAT_TYPES;
    }
    return finding->category == CATEGORY_MALWARE
               ? 1U << THREAT_MALWARE | 1U << THREAT_MALICIOUS_BINARY
               : 1U << THREAT_SOCIAL_ENGINEERING;
}

static void report(struct sorting *sorting, const struct finding *finding) {
    unsigned types = threat_types_of(finding) & sorting->asked;
    if (!types) {
        return;
    }
    enum threat_type first = __builtin_ctz(types);
    if (!(sorting->reported & 1U << first)) {
        sorting->reported |= 1U << first;
        sorting->visit(sorting->context, &(struct threat){sorting->url, first, finding});
    }
}

static void sort_finding(void *context, const struct finding *finding) {
    struct sorting *sorting = context;
    if (finding->verdict == VERDICT_UNCONFIRMED) {
        sorting->saw_unconfirmed = true;
        return;
    }
    sorting->saw_listed = true;
    if (finding->is_widened && !sorting->takes_widened) {
        sorting->saw_widened = true;
    } else {
        report(sorting, finding);
    }
}

static void remark_on(struct search *search, size_t position, enum remark remark) {
    struct buffer *positions = &search->remarks[remark];
    text_append_format(positions, "%s%zu", positions->length ? "," : "", position);
}

// Each type goes to the surest finding: one that a feed names, then a widened one, then a doubt.
void search_url(struct search *search, size_t position, threat_visitor visit, void *context) {
    struct sorting sorting = {query_url(search->query, position), search->query->threat_types,
                              .visit = visit, .context = context};
    enum verdict verdict =
        reader_visit_entries(search->reader, sorting.url, sort_finding, &sorting);
    if (sorting.saw_widened) {
        bool is_named = sorting.reported != 0;
        sorting.takes_widened = true;
        reader_visit_entries(search->reader, sorting.url, sort_finding, &sorting);
        if (sorting.reported && !is_named) {
            remark_on(search, position, REMARK_WIDENED);
        }
    }
    if (sorting.saw_unconfirmed) {
        verdict = VERDICT_UNCONFIRMED;
    }
    if (verdict == VERDICT_UNCONFIRMED && !sorting.reported) {
        report(&sorting, &(struct finding){.verdict = VERDICT_UNCONFIRMED});
        remark_on(search, position, REMARK_UNCONFIRMED);
    }
    if (sorting.saw_listed) {
        verdict = VERDICT_LISTED;
    }
    if (verdict == VERDICT_INVALID) {
        remark_on(search, position, REMARK_INVALID);
    }
    search->verdicts[verdict]++;
}

void search_free(struct search *search) {
    for (enum remark remark = 0; remark < REMARK_COUNT; remark++) {
        buffer_free(&search->remarks[remark]);
    }
}
