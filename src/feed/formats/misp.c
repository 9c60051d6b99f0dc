// MISP events. The threats are the attributes of a web type that are marked for detection.
#include "feed/formats/formats.h"
#include "feed/formats/json_rows.h"
#include "feed/values/cell.h"
#include "feed/values/words.h"

// An event's tags may follow its attributes, so these wait until the document ends.
struct attribute {
    struct row_facts facts;
    uint64_t line, row_number;
    size_t length; // of its value
};

struct misp_reader {
    struct reading *reading;
    struct buffer attributes; // struct attribute
    struct buffer values;     // one after another
};

bool misp_is_attribute(const struct feed_row *row) {
    return feed_row_field(row, "value") &&
           (span_equals(row->key, SPAN("Attribute")) || feed_row_field(row, "to_ids"));
}

static bool is_web_value(struct reading *reading, struct span type, struct span value) {
    // A "uri" is often a path alone, and "gate.php" is no host.
    if (span_equals(type, SPAN("uri")) || span_equals(type, SPAN("url"))) {
        struct entry entry;
        return reading_is_entry(reading, value, &entry) &&
               (entry.had_scheme || ((span_equals(type, SPAN("url")) || cell_has_path(value)) &&
                                     reading_is_real_entry(reading, value)));
    }
    return words_is(type, " domain hostname ip-dst ip-src ");
}

static void hold_attribute(struct misp_reader *misp, const struct feed_row *row,
                           struct row_facts facts) {
    const struct field *field = feed_row_field(row, "value");
    struct span type = feed_row_value(row, "type"), value = field->value;
    if (span_find(type, '|') < type.length) {
        // Of "domain|ip" and "ip-dst|port" only the first half is the threat.
        type = span_take(&type, '|');
        value = span_take(&value, '|');
    }
    if (!is_web_value(misp->reading, type, value)) {
        facts.reason_to_skip = "not a web indicator";
        facts.is_other_type = true;
    } else if (row->is_aside || span_starts_with(row->key, SPAN("Shadow"))) {
        facts.reason_to_skip = "only proposed, or from another event";
        facts.is_other_type = true;
    }
    facts.is_called_bad = true;
    struct attribute attribute = {facts, field->line, row->number, value.length};
    buffer_append(&misp->attributes, &attribute, sizeof attribute);
    buffer_append_span(&misp->values, value);
}

static bool add_attributes(struct misp_reader *misp) {
    if (misp->attributes.failed || misp->values.failed) {
        return reading_fail_memory(misp->reading);
    }
    struct span values = buffer_span(&misp->values);
    bool ok = true;
    for (size_t i = 0; ok && i < BUFFER_COUNT(&misp->attributes, struct attribute); i++) {
        const struct attribute *attribute = BUFFER_ITEMS(&misp->attributes, struct attribute) + i;
        ok = feed_row_add(misp->reading, &attribute->facts, attribute->line,
                          span_first(values, attribute->length));
        values = span_from(values, attribute->length);
    }
    misp->attributes.length = misp->values.length = 0;
    return ok;
}

static bool read_row(void *context, const struct feed_row *row) {
    struct misp_reader *misp = context;
    struct row_facts facts = feed_row_facts(misp->reading, row);
    // The marking of an event or object covers the attributes within it.
    struct attribute *attributes = BUFFER_ITEMS(&misp->attributes, struct attribute);
    for (size_t i = BUFFER_COUNT(&misp->attributes, struct attribute);
         facts.tlp != TLP_OPEN && i > 0 && attributes[i - 1].row_number >= row->number; i--) {
        attributes[i - 1].facts.tlp = tlp_stricter(attributes[i - 1].facts.tlp, facts.tlp);
    }
    if (misp_is_attribute(row)) {
        hold_attribute(misp, row, facts);
    }
    return row->depth > 1 || row->is_part || add_attributes(misp);
}

bool misp_read(struct input *input, const struct plan *plan) {
    struct misp_reader misp = {.reading = input->reading};
    bool ok = json_rows_read(input, plan->columns, false, read_row, &misp) && add_attributes(&misp);
    buffer_free(&misp.attributes);
    buffer_free(&misp.values);
    return ok;
}
