#include "feed/guess/survey.h"

#include "feed/values/cell.h"
#include "feed/values/dates.h"
#include "feed/values/verdicts.h"

#include <stdio.h>

static bool repeats(const struct tally *a, const struct tally *b) {
    struct span host = {a->entry, a->host_length}, other = {b->entry, b->host_length};
    if (a->length > a->host_length) {
        return a->length == b->length && strcmp(a->entry, b->entry) == 0;
    }
    return span_ends_with(other, host) &&
           (other.length == host.length || other.data[other.length - host.length - 1] == '.');
}

static void survey_entry(struct survey *survey, size_t index, const struct entry *entry) {
    struct tally *tally = &survey->all[index];
    tally->has_many_hosts |=
        tally->entries &&
        !span_equals(entry_host(entry), (struct span){tally->entry, tally->host_length});
    tally->entries++;
    tally->paths += !entry_is_host(entry);
    tally->urls += entry->had_scheme;
    tally->addresses += entry->is_address && !entry->had_scheme;
    tally->defanged += entry->was_defanged;
    if (tally->row == survey->rows) {
        return;
    }
    tally->row = survey->rows;
    tally->host_length = entry->host_length;
    tally->length = entry->text.length;
    snprintf(tally->entry, sizeof tally->entry, "%.*s", (int)entry->text.length, entry->text.data);
    for (size_t i = 0; i < survey->columns->count; i++) {
        struct tally *other = &survey->all[i];
        if (i != index && other->row == survey->rows) {
            other->beside[index] = ++tally->beside[i];
            tally->repeats[i] += repeats(tally, other);
            other->repeats[index] += repeats(other, tally);
        }
    }
}

static void survey_field(struct survey *survey, const struct field *field) {
    struct tally *tally = &survey->all[field->column];
    struct span value = field->value;
    struct entry entry;
    int64_t date;
    if (cell_is_hash(value)) {
        tally->hashes++;
        return;
    }
    tally->values++;
    if (!cell_is_entry(survey->columns->reading, value, &entry)) {
        tally->dates += date_parse(value, &date);
        tally->types += indicator_type_of(value) != INDICATOR_UNKNOWN;
        tally->labels += verdict_is_bad(value) || verdict_is_harmless(value);
        survey->columns->all[field->column].field.date_orders |= date_order_of(value);
        return;
    }
    survey_entry(survey, field->column, &entry);
    if (!tally->example_line) {
        snprintf(tally->example, sizeof tally->example, "%.*s", (int)value.length, value.data);
        tally->example_line = field->line;
    }
}

bool survey_row(void *context, const struct feed_row *row) {
    struct survey *survey = context;
    survey->rows++;
    for (size_t i = row->first_new; i < row->count; i++) {
        if (row->fields[i].column < MAX_COLUMNS && row->fields[i].value.length) {
            survey_field(survey, &row->fields[i]);
        }
    }
    return true;
}
