#include "feed/values/row.h"

#include "feed/guess/verdicts.h"
#include "feed/guess/words.h"
#include "feed/values/cell.h"
#include "feed/values/dates.h"
#include "feed/values/indicators.h"

#include <time.h>

#define CLEARED "marked as harmless or withdrawn"

// What a record says about its URLs and hosts.
struct facts {
    enum category category;
    int64_t seen_at;
    bool is_other_type;
    const char *reason_to_skip;
};

const struct field *feed_row_field(const struct feed_row *record, const char *name) {
    for (size_t i = 0; i < record->count; i++) {
        if (!record->fields[i].is_nested &&
            span_equals_any_case(record->fields[i].name, span_of(name))) {
            return &record->fields[i];
        }
    }
    return NULL;
}

struct span feed_row_value(const struct feed_row *record, const char *name) {
    const struct field *field = feed_row_field(record, name);
    return field ? field->value : SPAN("");
}

static bool has_passed(const struct field *field) {
    struct span date = field->value;
    int64_t seconds;
    bool is_whole_day = span_find(date, ':') == date.length && date.length <= strlen("2027-01-02");
    return date_parse_in_column(date, field->date_orders, &seconds) && seconds &&
           seconds + (is_whole_day ? DAY_SECONDS : 0) < time(NULL);
}

// "Removed" holds a mark, or the date of the removal.
static bool is_withdrawn(const struct field *field) {
    int64_t seconds;
    return words_is(field->value, " true yes y x 1 ") ||
           (date_parse(field->value, &seconds) && seconds <= time(NULL));
}

static int64_t date_of(struct reading *reading, const struct field *field) {
    int64_t seconds = 0;
    if (date_parse_in_column(field->value, field->date_orders, &seconds) && !seconds &&
        span_find(field->value, '/') < field->value.length && !reading->wants_sites) {
        reading_warn(reading, field->line,
                     "%.*s could be either of two days, so such dates are not used; write them as "
                     "YYYY-MM-DD",
                     (int)field->value.length, field->value.data);
    }
    return seconds;
}

// Data sets for research mix good sites in, and do not agree on whether 1 is good or bad.
static bool check_class(struct reading *reading, const struct field *field) {
    if (field->role != ROLE_LABEL || field->in_list || !words_is(field->value, " 0 1 -1 ") ||
        !words_all(field->name, " label class classification result verdict ") ||
        reading->source->column || reading->wants_sites) {
        return true;
    }
    if (!reading->first_class) {
        reading->first_class = field->value.data[0];
    }
    return reading->first_class == field->value.data[0] ||
           reading_fail(reading, FEED_AMBIGUOUS, field->line,
                        "\"%.*s\" does not tell which of its numbers marks a threat; name it "
                        "\"malicious\" or \"benign\" for what 1 means, or give --column to list "
                        "every row",
                        (int)field->name.length, field->name.data);
}

// Another party's opinion counts only where the record does not gainsay it.
static bool clears(const struct feed_row *record, const struct field *label) {
    if (!verdict_is_harmless(label->value)) {
        return false;
    }
    bool is_gainsaid = false;
    for (size_t i = 0; i < record->count && !is_gainsaid; i++) {
        const struct field *other = &record->fields[i];
        is_gainsaid =
            (other->role == ROLE_TYPE || other->role == ROLE_LABEL) && verdict_is_bad(other->value);
    }
    return !is_gainsaid || role_is_own_decision(label->name) ||
           verdict_is_false_positive(label->value);
}

static const char *reason_to_skip(const struct feed_row *record, const struct field *field) {
    bool is_own = !field->in_list && !field->is_nested;
    // The row's own type, or its first cell, as in a table on its side.
    if (is_own && (field->role == ROLE_TYPE || (!field->name.length && !field->column)) &&
        words_is(field->value, " reference references brand ")) {
        return "a reference, or a good site";
    }
    switch (field->role) {
    case ROLE_TYPE:
    case ROLE_LABEL:
        // One tag among several, or one scanner's verdict, clears nothing; STIX's own word does.
        return (is_own || span_equals(field->name, SPAN("indicator_types"))) &&
                       clears(record, field)
                   ? CLEARED
                   : NULL;
    case ROLE_ALLOWED:
        return is_own && is_withdrawn(field) && role_is_own_decision(field->name) ? CLEARED : NULL;
    case ROLE_THREAT:
    case ROLE_ENABLED:
        return is_own && words_is(field->value, " false no n 0 -1 ") &&
                       (field->role == ROLE_ENABLED ||
                        words_all(field->name, " is malicious phishing phish scam block blocked "))
                   ? "not marked for blocking"
                   : NULL;
    case ROLE_EXPIRY:
        return is_own && has_passed(field) ? "expired" : NULL;
    default:
        return is_own && verdict_is_false_positive(field->value) ? CLEARED : NULL;
    }
}

static struct facts facts_of(struct reading *reading, const struct feed_row *record) {
    struct facts facts = {0};
    for (size_t i = 0; i < record->count; i++) {
        const struct field *field = &record->fields[i];
        if (field->role == ROLE_TYPE || field->role == ROLE_LABEL) {
            enum category category = words_category(field->value);
            facts.category = category > facts.category ? category : facts.category;
        }
        if (field->role == ROLE_TYPE && !field->is_nested &&
            (!field->name.length ||
             words_all(field->name, " type kind ioc indicator attribute "))) {
            facts.is_other_type |= indicator_type_of(field->value) == INDICATOR_OTHER;
        }
        bool is_dated = field->role == ROLE_DATE || field->role == ROLE_EXPIRY;
        int64_t date = is_dated ? date_of(reading, field) : 0;
        if (field->role == ROLE_DATE && date && (!facts.seen_at || date < facts.seen_at)) {
            facts.seen_at = date;
        }
        facts.reason_to_skip =
            facts.reason_to_skip ? facts.reason_to_skip : reason_to_skip(record, field);
    }
    return facts;
}

static bool add_with_facts(struct reading *reading, const struct facts *facts,
                           const struct field *field, struct span text) {
    struct feed_item item = reading_item(reading, field->line, text);
    if (reading->wants_sites) {
        return indicators_add(reading, item);
    }
    if (facts->reason_to_skip) {
        return reading_skip(reading, field->line, text, facts->reason_to_skip);
    }
    // "invoice.zip" may be a file, but a URL is one whatever its type says.
    if (facts->is_other_type && !memmem(text.data, text.length, "//", 2)) {
        return reading_skip(reading, field->line, text, "not a web indicator");
    }
    enum category category = facts->category;
    if (!category && !reading->source->has_category) {
        category = words_category(field->name);
    }
    item.category = category ? category : item.category;
    item.seen_at = facts->seen_at;
    return indicators_add(reading, item);
}

bool feed_row_add(struct reading *reading, const struct feed_row *record, const struct field *field,
                  struct span text) {
    struct facts facts = facts_of(reading, record);
    return add_with_facts(reading, &facts, field, text);
}

bool feed_row_read(struct reading *reading, const struct feed_row *record) {
    bool has_main = false, has_any = false;
    for (size_t i = record->first_new; i < record->count; i++) {
        has_main |= record->fields[i].use == USE_ALWAYS && record->fields[i].value.length;
        has_any |= record->fields[i].use != USE_NOT;
    }
    struct facts facts = has_any ? facts_of(reading, record) : (struct facts){0};
    bool ok = true;
    for (size_t i = record->first_new; ok && i < record->count; i++) {
        const struct field *field = &record->fields[i];
        if (!field->value.length) {
            continue;
        }
        if (!check_class(reading, field)) {
            return false;
        }
        if (field->use == USE_ALWAYS || (field->use == USE_IF_ALONE && !has_main)) {
            ok = add_with_facts(reading, &facts, field, field->value);
        } else if (field->use == USE_REPORT && cell_is_entry(reading, field->value, NULL)) {
            reading_skip(reading, field->line, field->value,
                         field->role == ROLE_ALLOWED ? "allowed by the feed"
                                                     : "in a list that is not one of threats");
        }
    }
    return ok;
}
