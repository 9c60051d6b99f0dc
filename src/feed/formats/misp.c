#include "feed/formats/misp.h"

#include "feed/guess/words.h"

bool misp_is_record(const struct feed_row *record) {
    return feed_row_field(record, "value") &&
           (span_equals(record->key, SPAN("Attribute")) || feed_row_field(record, "to_ids"));
}

bool misp_read_record(struct reading *reading, const struct feed_row *record) {
    // A shadow attribute is only somebody's proposal.
    if (!misp_is_record(record) || record->is_aside || words_any(record->key, " shadow ")) {
        return true;
    }
    const struct field *field = feed_row_field(record, "value");
    struct span type = feed_row_value(record, "type"), value = field->value;
    if (span_find(type, '|') < type.length) {
        // Of "domain|ip" and "ip-dst|port" only the first half is the threat.
        type = span_take(&type, '|');
        value = span_take(&value, '|');
    }
    return words_is(type, " url uri domain hostname ip-dst ip-src ")
               ? feed_row_add(reading, record, field, value)
               : reading_skip(reading, field->line, field->value, "not a web indicator");
}
