#include "feed/values/row.h"

#include "feed/base/rulings.h"
#include "feed/values/cell.h"
#include "feed/values/dates.h"
#include "feed/values/indicators.h"
#include "feed/values/verdicts.h"
#include "feed/values/words.h"

#define CLEARED "marked as harmless or withdrawn"

const struct field *feed_row_field(const struct feed_row *row, const char *name) {
    for (size_t i = 0; i < row->count; i++) {
        if (!row->fields[i].is_nested && span_equals_any_case(row->fields[i].name, span_of(name))) {
            return &row->fields[i];
        }
    }
    return NULL;
}

struct span feed_row_value(const struct feed_row *row, const char *name) {
    const struct field *field = feed_row_field(row, name);
    return field ? field->value : SPAN("");
}

// Also notes the time at which the answer will change.
static bool has_come(struct reading *reading, int64_t time) {
    if (time > reading->now && (!reading->valid_until || time < reading->valid_until)) {
        reading->valid_until = time;
    }
    return time <= reading->now;
}

static bool has_expired(struct reading *reading, const struct field *field) {
    struct span date = field->value;
    int64_t seconds;
    bool is_whole_day = span_find(date, ':') == date.length && date.length <= strlen("2027-01-02");
    return date_parse_in_column(date, field->date_orders, &seconds) && seconds &&
           has_come(reading, seconds + (is_whole_day ? DAY_SECONDS : 0));
}

// "Removed" holds a mark, or the date of the removal.
static bool is_withdrawn(struct reading *reading, const struct field *field) {
    int64_t seconds;
    return words_is(field->value, " true yes y x 1 ") ||
           (date_parse(field->value, &seconds) && has_come(reading, seconds));
}

static int64_t date_of(struct reading *reading, const struct field *field) {
    int64_t seconds = 0;
    if (date_parse_in_column(field->value, field->date_orders, &seconds) && !seconds &&
        span_find(field->value, '/') < field->value.length && reading->purpose == FOR_THREATS) {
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
        reading->source->column || !field->may_clear || reading->purpose != FOR_THREATS) {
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

// Another party's opinion counts only where the row does not gainsay it.
static bool clears(const struct field *label, const struct row_facts *facts) {
    return verdict_is_harmless(label->value) &&
           (!facts->is_called_bad || role_is_own_decision(label->name) ||
            verdict_is_false_positive(label->value));
}

static const char *reason_to_skip(struct reading *reading, const struct field *field,
                                  const struct row_facts *facts) {
    // One tag among several, or one scanner's verdict, clears nothing; STIX's own word does.
    if (!field->may_clear || ((field->in_list || field->is_nested) &&
                              !span_equals(field->name, SPAN("indicator_types")))) {
        return NULL;
    }
    // The row's own type, or its first cell, as in a table on its side.
    if ((field->role == ROLE_TYPE || (!field->name.length && !field->column)) &&
        words_is(field->value, " reference references brand ")) {
        return "a reference, or a good site";
    }
    switch (field->role) {
    case ROLE_TYPE:
    case ROLE_LABEL:
        return clears(field, facts) ? CLEARED : NULL;
    case ROLE_ALLOWED:
        return role_is_own_decision(field->name) && is_withdrawn(reading, field) ? CLEARED : NULL;
    case ROLE_THREAT:
    case ROLE_ENABLED:
        return words_is(field->value, " false no n 0 -1 ") &&
                       (field->role == ROLE_ENABLED ||
                        words_all(field->name, " is malicious phishing phish scam block blocked "))
                   ? "not marked for blocking"
                   : NULL;
    case ROLE_EXPIRY:
        return has_expired(reading, field) ? "expired" : NULL;
    default:
        return verdict_is_false_positive(field->value) ? CLEARED : NULL;
    }
}

static void learn_from_label(const struct reading *reading, struct row_facts *facts,
                             const struct field *field) {
    enum category category = words_category(field->value);
    facts->category = category > facts->category ? category : facts->category;
    facts->tlp = tlp_stricter(facts->tlp, tlp_of_field(field->name, field->value));
    // An allow file's "blocked by mistake" is no verdict.
    bool is_remark = reading->purpose == FOR_ALLOWED_SITES && cell_token_count(field->value) > 1;
    facts->is_called_bad = facts->is_called_bad || (!is_remark && verdict_is_bad(field->value));
    facts->is_action |= field->may_clear && span_starts_with_any_case(field->name, SPAN("action"));
    if (field->role == ROLE_TYPE && !field->is_nested &&
        (!field->name.length || words_all(field->name, " type kind ioc indicator attribute "))) {
        facts->is_other_type |= indicator_type_of(field->value) == INDICATOR_OTHER;
    }
}

struct row_facts feed_row_facts(struct reading *reading, const struct feed_row *row) {
    struct row_facts facts = {0};
    for (const struct field *field = row->fields; field < row->fields + row->count; field++) {
        if (field->role == ROLE_TYPE || field->role == ROLE_LABEL) {
            learn_from_label(reading, &facts, field);
        }
        bool is_dated = field->role == ROLE_DATE || field->role == ROLE_EXPIRY;
        int64_t date = is_dated ? date_of(reading, field) : 0;
        if (field->role == ROLE_DATE && date && (!facts.seen_at || date < facts.seen_at)) {
            facts.seen_at = date;
        }
    }
    for (size_t i = 0; i < row->count && !facts.reason_to_skip; i++) {
        facts.reason_to_skip = reason_to_skip(reading, &row->fields[i], &facts);
    }
    return facts;
}

static bool skip_threat(struct reading *reading, const struct row_facts *facts,
                        const struct feed_item *item) {
    // The report may be public, as a workflow's log is.
    if (facts->tlp == TLP_RED) {
        reading_skip(reading, item->line, SPAN("(withheld)"), "marked TLP:RED");
    } else {
        reading_skip(reading, item->line, item->text, facts->reason_to_skip);
    }
    return facts->is_other_type || reading_hand_over(reading, reading->sink->revoke, item);
}

bool feed_row_add(struct reading *reading, const struct row_facts *facts, uint64_t line,
                  struct span text) {
    struct feed_item item = reading_item(reading, line, text);
    if (reading->purpose != FOR_THREATS) {
        bool is_blocked =
            reading->purpose == FOR_ALLOWED_SITES && !facts->reason_to_skip && facts->is_called_bad;
        return is_blocked ? reading_add_blocked(reading, &item)
                          : indicators_add(reading, item, UNIT_CELL);
    }
    enum ruling ruling = facts->reason_to_skip ? RULING_CANCEL : RULING_BLOCK;
    if (facts->is_action && !rulings_add(reading, &item, ruling, facts->seen_at)) {
        return false;
    }
    if (facts->reason_to_skip || facts->tlp == TLP_RED) {
        return skip_threat(reading, facts, &item);
    }
    // "invoice.zip" may be a file, but a URL is one whatever its type says.
    if (facts->is_other_type && !memmem(text.data, text.length, "//", 2)) {
        return reading_skip(reading, line, text, "not a web indicator");
    }
    item.category = facts->category ? facts->category : item.category;
    item.seen_at = facts->seen_at;
    item.is_private = facts->tlp == TLP_AMBER;
    return indicators_add(reading, item, UNIT_CELL);
}

static bool add_field(struct reading *reading, struct row_facts facts, const struct field *field) {
    if (!facts.category && !reading->source->has_category) {
        facts.category = field->category;
    }
    return feed_row_add(reading, &facts, field->line, field->value);
}

static const char *reason_to_pass_over(const struct reading *reading, const struct field *field) {
    if (reading->purpose == FOR_ALLOWED_SITES) {
        return field->role == ROLE_THREAT ? REASON_BLOCKED : "not among the allowed sites";
    }
    return field->role == ROLE_ALLOWED ? REASON_ALLOWED : "in a list that is not one of threats";
}

bool feed_row_read(struct reading *reading, const struct feed_row *row) {
    bool has_main = false, has_any = false;
    for (size_t i = row->first_new; i < row->count; i++) {
        has_main |= row->fields[i].use == USE_ALWAYS && row->fields[i].value.length;
        has_any |= row->fields[i].use != USE_NOT;
    }
    struct row_facts facts = has_any ? feed_row_facts(reading, row) : (struct row_facts){0};
    bool ok = true;
    for (size_t i = row->first_new; ok && i < row->count; i++) {
        const struct field *field = &row->fields[i];
        if (!field->value.length) {
            continue;
        }
        if (!check_class(reading, field)) {
            return false;
        }
        if (field->use == USE_ALWAYS || (field->use == USE_IF_ALONE && !has_main)) {
            ok = add_field(reading, facts, field);
        } else if (field->use == USE_REPORT && cell_is_entry(reading, field->value, NULL)) {
            reading_skip(reading, field->line, field->value, reason_to_pass_over(reading, field));
        }
    }
    return ok;
}
