#include "feed/record.h"

#include "feed/cell.h"
#include "feed/dates.h"
#include "feed/indicators.h"
#include "feed/words.h"

#include <time.h>

enum {
    DAY_SECONDS = 86400
};

// What a record says about its URLs and hosts.
struct facts {
    enum category category;
    int64_t seen_at;
    bool is_other_type;
    const char *reason_to_skip;
};

const struct field *record_field(const struct record *record, const char *name) {
    for (size_t i = 0; i < record->count; i++) {
        if (!record->fields[i].is_nested &&
            span_equals_any_case(record->fields[i].name, span_of(name))) {
            return &record->fields[i];
        }
    }
    return NULL;
}

struct span record_value(const struct record *record, const char *name) {
    const struct field *field = record_field(record, name);
    return field ? field->value : SPAN("");
}

bool record_says_harmless(struct span label) {
    return words_is(label, " benign legitimate legit good safe clean harmless allow allowed "
                           "allowlist allowlisted whitelist whitelisted revoked expired removed "
                           "deleted delisted unblocked fp ") ||
           (words_any(label, " false ") && words_any(label, " positive "));
}

static bool has_passed(struct span date) {
    int64_t seconds;
    bool is_whole_day = span_find(date, ':') == date.length && date.length <= strlen("2027-01-02");
    return date_parse(date, &seconds) && seconds &&
           seconds + (is_whole_day ? DAY_SECONDS : 0) < time(NULL);
}

static const char *reason_to_skip(const struct field *field) {
    bool is_own = !field->in_list && !field->is_nested;
    switch (field->role) {
    case ROLE_TYPE:
    case ROLE_LABEL:
        // One tag among several, or one scanner's verdict, clears nothing; STIX's own word does.
        return (is_own || span_equals(field->name, SPAN("indicator_types"))) &&
                       record_says_harmless(field->value)
                   ? "marked as harmless or withdrawn"
                   : NULL;
    case ROLE_ALLOWED:
        return is_own && words_is(field->value, " true yes y x 1 ")
                   ? "marked as harmless or withdrawn"
                   : NULL;
    case ROLE_THREAT:
    case ROLE_ENABLED:
        return is_own && words_is(field->value, " false no n 0 ") &&
                       (field->role == ROLE_ENABLED ||
                        words_all(field->name, " is malicious phishing phish scam block blocked "))
                   ? "not marked for blocking"
                   : NULL;
    case ROLE_EXPIRY:
        return is_own && has_passed(field->value) ? "expired" : NULL;
    default:
        return NULL;
    }
}

static struct facts facts_of(const struct record *record) {
    struct facts facts = {0};
    for (size_t i = 0; i < record->count; i++) {
        const struct field *field = &record->fields[i];
        int64_t date;
        if (field->role == ROLE_TYPE || field->role == ROLE_LABEL) {
            enum category category = words_category(field->value);
            facts.category = category > facts.category ? category : facts.category;
        }
        if (field->role == ROLE_TYPE && !field->is_nested &&
            (!field->name.length ||
             words_all(field->name, " type kind ioc indicator attribute "))) {
            facts.is_other_type |= indicator_type_of(field->value) == INDICATOR_OTHER;
        }
        if (field->role == ROLE_DATE && date_parse(field->value, &date) && date &&
            (!facts.seen_at || date < facts.seen_at)) {
            facts.seen_at = date;
        }
        facts.reason_to_skip = facts.reason_to_skip ? facts.reason_to_skip : reason_to_skip(field);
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

bool record_add(struct reading *reading, const struct record *record, const struct field *field,
                struct span text) {
    struct facts facts = facts_of(record);
    return add_with_facts(reading, &facts, field, text);
}

bool record_read(struct reading *reading, const struct record *record) {
    bool has_main = false, has_any = false;
    for (size_t i = record->first_new; i < record->count; i++) {
        has_main |= record->fields[i].use == USE_ALWAYS && record->fields[i].value.length;
        has_any |= record->fields[i].use != USE_NOT;
    }
    struct facts facts = has_any ? facts_of(record) : (struct facts){0};
    bool ok = true;
    for (size_t i = record->first_new; ok && i < record->count; i++) {
        const struct field *field = &record->fields[i];
        if (!field->value.length) {
            continue;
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
