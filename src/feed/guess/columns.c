// Finds the column of each field, and surveys what the columns hold.
#include "feed/guess/survey.h"

#include "feed/guess/verdicts.h"
#include "feed/guess/words.h"
#include "feed/values/cell.h"
#include "feed/values/dates.h"

#include <stdio.h>
#include <stdlib.h>

struct columns *columns_new(struct reading *reading) {
    struct columns *columns = calloc(1, sizeof *columns);
    if (columns) {
        columns->reading = reading;
    }
    return columns;
}

static struct span shortened(struct span name) {
    return span_first(name, name.length < MAX_NAME_BYTES ? name.length : MAX_NAME_BYTES - 1);
}

bool place_is_like(const struct place *a, const struct place *b) {
    return a->number == b->number && a->depth == b->depth && a->in_list == b->in_list &&
           a->setting == b->setting && span_equals(a->name, shortened(b->name));
}

static enum role role_at(const struct place *place) {
    enum role role = place->setting ? place->setting : role_of_name(place->name);
    bool is_threat_list = role == ROLE_UNKNOWN && place->in_list && words_category(place->name);
    return is_threat_list ? ROLE_THREAT : role;
}

static size_t add_column(struct columns *columns, const struct place *place) {
    struct column *column = &columns->all[columns->count];
    struct span name = shortened(place->name), parent = shortened(place->parent);
    memcpy(column->name, name.data, name.length);
    memcpy(column->parent, parent.data, parent.length);
    column->name[name.length] = column->parent[parent.length] = '\0';
    column->place = *place;
    column->place.name = (struct span){column->name, name.length};
    column->place.parent = (struct span){column->parent, parent.length};
    column->role = role_at(&column->place);
    column->use = columns->is_chosen ? columns_use_of_late(columns, column) : USE_NOT;
    return columns->count < MAX_COLUMNS ? columns->count++ : MAX_COLUMNS;
}

static size_t find_column(struct columns *columns, const struct place *place) {
    // Fields come in the same order in every record, so the search starts where the last ended.
    for (size_t tried = 0, i = columns->last_found; tried < columns->count; tried++, i++) {
        i = i < columns->count ? i : 0;
        const struct place *known = &columns->all[i].place;
        if (place_is_like(known, place) && span_equals(known->parent, shortened(place->parent))) {
            return columns->last_found = i;
        }
    }
    return add_column(columns, place);
}

struct field columns_field(struct columns *columns, const struct place *place) {
    size_t index = find_column(columns, place);
    const struct column *column = &columns->all[index];
    return (struct field){column->place.name,
                          SPAN(""),
                          .column = index,
                          .role = column->role,
                          .use = column->use,
                          .date_orders = column->date_orders,
                          .holds_entries = is_most(column->entries, column->values),
                          .in_list = place->in_list};
}

static bool repeats(const struct column *a, const struct column *b) {
    struct span host = {a->entry, a->host_length}, other = {b->entry, b->host_length};
    if (a->length > a->host_length) {
        return a->length == b->length && strcmp(a->entry, b->entry) == 0;
    }
    return span_ends_with(other, host) &&
           (other.length == host.length || other.data[other.length - host.length - 1] == '.');
}

static void survey_entry(struct columns *columns, size_t index, const struct entry *entry) {
    struct column *column = &columns->all[index];
    column->has_many_hosts |=
        column->entries &&
        !span_equals(entry_host(entry), (struct span){column->entry, column->host_length});
    column->entries++;
    column->paths += entry->host_length < entry->text.length;
    column->urls += entry->had_scheme;
    column->addresses += entry->is_address && !entry->had_scheme;
    column->defanged += entry->was_defanged;
    if (column->record == columns->records) {
        return;
    }
    column->record = columns->records;
    column->host_length = entry->host_length;
    column->length = entry->text.length;
    snprintf(column->entry, sizeof column->entry, "%.*s", (int)entry->text.length,
             entry->text.data);
    for (size_t i = 0; i < columns->count; i++) {
        struct column *other = &columns->all[i];
        if (i != index && other->record == columns->records) {
            other->beside[index] = ++column->beside[i];
            column->repeats[i] += repeats(column, other);
            other->repeats[index] += repeats(other, column);
        }
    }
}

void columns_survey(struct columns *columns, const struct feed_row *record) {
    columns->records++;
    for (size_t i = record->first_new; i < record->count; i++) {
        const struct field *field = &record->fields[i];
        struct column *column = &columns->all[field->column];
        struct span value = field->value;
        struct entry entry;
        int64_t date;
        if (field->column == MAX_COLUMNS || !value.length) {
            continue;
        }
        if (cell_is_hash(value)) {
            column->hashes++;
            continue;
        }
        column->values++;
        if (!cell_is_entry(columns->reading, value, &entry)) {
            column->dates += date_parse(value, &date);
            column->types += indicator_type_of(value) != INDICATOR_UNKNOWN;
            column->date_orders |= date_order_of(value);
            column->labels += verdict_is_bad(value) || verdict_is_harmless(value);
            continue;
        }
        survey_entry(columns, field->column, &entry);
        if (!column->example_line) {
            snprintf(column->example, sizeof column->example, "%.*s", (int)value.length,
                     value.data);
            column->example_line = field->line;
        }
    }
}
