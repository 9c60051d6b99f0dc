// STIX 2 bundles and TAXII replies. The threats are the sites that indicators' patterns match.
//
// An indicator's later version, its marking's definition and the report that it belongs to may
// all stand anywhere in the file. So the objects are gathered first, and judged at the end.
#include "core/base/hash.h"
#include "feed/formats/formats.h"
#include "feed/formats/json_rows.h"
#include "feed/formats/stix_pattern.h"
#include "feed/values/words.h"

// Part of the reader's text.
struct extent {
    size_t start, length;
};

struct stix_object {
    struct row_facts facts;
    uint64_t line;
    bool is_revoked;
    struct extent id, modified;
    struct extent sites;             // of an indicator, each ending in a line break; or its pattern
    struct extent markings, members; // ids, likewise
};

struct stix_reader {
    struct reading *reading;
    struct buffer objects; // struct stix_object
    struct buffer text;
    struct buffer markings, members; // of the object being read, which may come in parts
    struct text_set levels;          // by id: a marking's TLP, or that of the reports that name it
    struct text_set newest;          // by id: one more than the index of the newest version
    bool has_more;
};

static struct extent keep(struct stix_reader *stix, struct span text) {
    struct extent extent = {stix->text.length, text.length};
    buffer_append_span(&stix->text, text);
    return extent;
}

static struct span text_of(const struct stix_reader *stix, struct extent extent) {
    return (struct span){buffer_span(&stix->text).data + extent.start, extent.length};
}

static uint32_t value_for(const struct text_set *set, struct span id) {
    const struct text_item *item = text_set_find(set, id, hash_bytes(id.data, id.length, 0));
    return item ? item->value : 0;
}

static bool set_value(struct stix_reader *stix, struct text_set *set, struct span id,
                      uint32_t value) {
    struct text_item *item = text_set_add(set, id, hash_bytes(id.data, id.length, 0));
    if (item) {
        item->value = value;
    }
    return item || reading_fail_memory(stix->reading);
}

// Without its "Z" and the zeros that end a fraction, a later timestamp sorts later.
static struct span sortable_time(struct span time) {
    time = span_take(&time, 'Z');
    while (span_find(time, '.') < time.length && is_one_of(time.data[time.length - 1], "0.")) {
        time.length--;
    }
    return time;
}

static void gather_references(struct stix_reader *stix, const struct feed_row *row) {
    for (size_t i = row->first_new; i < row->count; i++) {
        const struct field *field = &row->fields[i];
        struct buffer *ids = NULL;
        if (span_equals(field->name, SPAN("object_marking_refs")) ||
            span_equals(field->name, SPAN("marking_ref"))) {
            ids = &stix->markings;
        } else if (span_equals(field->name, SPAN("object_refs"))) {
            ids = &stix->members;
        }
        if (ids) {
            buffer_append_span(ids, field->value);
            buffer_append_byte(ids, '\n');
        }
    }
}

static bool define_marking(struct stix_reader *stix, const struct feed_row *row) {
    enum tlp level = TLP_OPEN;
    for (size_t i = 0; i < row->count; i++) {
        level = tlp_stricter(level, tlp_of_field(row->fields[i].name, row->fields[i].value));
    }
    return set_value(stix, &stix->levels, feed_row_value(row, "id"), level);
}

static void gather_sites(struct stix_reader *stix, const struct feed_row *row,
                         struct stix_object *object) {
    struct span type = feed_row_value(row, "type");
    const struct field *pattern = feed_row_field(row, "pattern");
    const struct field *observed = feed_row_field(row, "value");
    if (pattern && span_equals_any_case(type, SPAN("indicator"))) {
        object->line = pattern->line;
        object->sites.start = stix->text.length;
        stix_pattern_find_sites(pattern->value, &stix->text);
        object->sites.length = stix->text.length - object->sites.start;
        if (!object->sites.length) {
            object->sites = keep(stix, pattern->value);
            object->facts.reason_to_skip = "not a web indicator, or one with further conditions";
            object->facts.is_other_type = true;
        }
    } else if (observed && words_is(type, " url domain-name ipv4-addr ipv6-addr ")) {
        object->line = observed->line;
        object->sites = keep(stix, observed->value);
        object->facts.reason_to_skip = "observed, but not an indicator";
        object->facts.is_other_type = true;
    }
}

static bool gather_row(void *context, const struct feed_row *row) {
    struct stix_reader *stix = context;
    struct span type = feed_row_value(row, "type");
    if (row->depth == 1) {
        stix->has_more = span_equals(feed_row_value(row, "more"), SPAN("true"));
    }
    gather_references(stix, row);
    // A row such as a granular marking is part of the object that ends next.
    bool is_object = feed_row_field(row, "id") || feed_row_field(row, "pattern") ||
                     span_equals(row->key, SPAN("objects"));
    if (!is_object || row->is_part || row->is_aside) {
        return true;
    }
    struct stix_object object = {
        .facts = feed_row_facts(stix->reading, row),
        .is_revoked = span_equals(feed_row_value(row, "revoked"), SPAN("true")),
    };
    object.facts.is_called_bad = true;
    object.id = keep(stix, feed_row_value(row, "id"));
    object.modified = keep(stix, sortable_time(feed_row_value(row, "modified")));
    object.markings = keep(stix, buffer_span(&stix->markings));
    object.members = keep(stix, buffer_span(&stix->members));
    stix->markings.length = stix->members.length = 0;
    gather_sites(stix, row, &object);
    buffer_append(&stix->objects, &object, sizeof object);
    return !span_equals(type, SPAN("marking-definition")) || define_marking(stix, row);
}

static enum tlp own_level(const struct stix_reader *stix, const struct stix_object *object) {
    enum tlp level = object->facts.tlp;
    for (struct span ids = text_of(stix, object->markings); ids.length;) {
        struct span id = span_take(&ids, '\n');
        level = tlp_stricter(level, tlp_of_stix_marking(id));
        level = tlp_stricter(level, value_for(&stix->levels, id));
    }
    return level;
}

static const struct stix_object *newest_version(const struct stix_reader *stix,
                                                const struct stix_object *object) {
    uint32_t number = value_for(&stix->newest, text_of(stix, object->id));
    return number ? BUFFER_ITEMS(&stix->objects, struct stix_object) + number - 1 : NULL;
}

static bool replaces(const struct stix_reader *stix, const struct stix_object *a,
                     const struct stix_object *b) {
    int order = span_compare(text_of(stix, a->modified), text_of(stix, b->modified));
    return order > 0 || (order == 0 && a->is_revoked && !b->is_revoked);
}

static bool index_object(struct stix_reader *stix, size_t index) {
    const struct stix_object *object = BUFFER_ITEMS(&stix->objects, struct stix_object) + index;
    const struct stix_object *newest = newest_version(stix, object);
    bool ok = true;
    if (object->id.length && (!newest || replaces(stix, object, newest))) {
        ok = set_value(stix, &stix->newest, text_of(stix, object->id), (uint32_t)index + 1);
    }
    enum tlp level = own_level(stix, object);
    for (struct span ids = text_of(stix, object->members); ok && level != TLP_OPEN && ids.length;) {
        struct span id = span_take(&ids, '\n');
        ok = set_value(stix, &stix->levels, id, tlp_stricter(level, value_for(&stix->levels, id)));
    }
    return ok;
}

static bool add_object(struct stix_reader *stix, const struct stix_object *object) {
    struct row_facts facts = object->facts;
    facts.tlp = own_level(stix, object);
    // MISP exports an event's marking on its report alone.
    if (!object->markings.length) {
        facts.tlp = tlp_stricter(facts.tlp, value_for(&stix->levels, text_of(stix, object->id)));
    }
    const struct stix_object *newest = newest_version(stix, object);
    if (!facts.reason_to_skip && newest && replaces(stix, newest, object)) {
        facts.reason_to_skip = "replaced or revoked by a later version";
    }
    struct span sites = text_of(stix, object->sites);
    if (facts.is_other_type && sites.length) {
        return feed_row_add(stix->reading, &facts, object->line, sites);
    }
    bool ok = true;
    while (ok && sites.length) {
        ok = feed_row_add(stix->reading, &facts, object->line, span_take(&sites, '\n'));
    }
    return ok;
}

static bool add_objects(struct stix_reader *stix) {
    size_t count = BUFFER_COUNT(&stix->objects, struct stix_object);
    if (stix->objects.failed || stix->text.failed || stix->markings.failed ||
        stix->members.failed) {
        return reading_fail_memory(stix->reading);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = index_object(stix, i);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_object(stix, BUFFER_ITEMS(&stix->objects, struct stix_object) + i);
    }
    return ok;
}

bool stix_read(struct input *input, const struct plan *plan) {
    struct stix_reader stix = {.reading = input->reading};
    bool ok = json_rows_read(input, plan->columns, false, gather_row, &stix) && add_objects(&stix);
    if (ok && stix.has_more) {
        reading_warn(stix.reading, 0,
                     "this is one page of a TAXII collection that has more; give the collection's "
                     "address, and all its pages are fetched");
    }
    buffer_free(&stix.objects);
    buffer_free(&stix.text);
    buffer_free(&stix.markings);
    buffer_free(&stix.members);
    text_set_free(&stix.levels);
    text_set_free(&stix.newest);
    return ok;
}
