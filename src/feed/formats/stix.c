#include "feed/formats/stix.h"

#include "feed/guess/words.h"

bool stix_is_record(const struct feed_row *record) {
    return words_is(feed_row_value(record, "type"), " bundle ") ||
           feed_row_field(record, "spec_version") ||
           (words_is(feed_row_value(record, "type"), " indicator ") &&
            feed_row_field(record, "pattern"));
}

// Cuts a pattern after its next 'literal'. `before` is the text up to that, and `literal` its
// contents without their backslashes.
static bool take_literal(struct span *pattern, struct span *before, struct buffer *literal) {
    bool has_quote = span_find(*pattern, '\'') < pattern->length;
    *before = span_take(pattern, '\'');
    literal->length = 0;
    for (size_t i = 0; has_quote && i < pattern->length; i++) {
        if (pattern->data[i] == '\'') {
            *pattern = span_from(*pattern, i + 1);
            return true;
        }
        i += pattern->data[i] == '\\' && i + 1 < pattern->length;
        buffer_append_byte(literal, pattern->data[i]);
    }
    return false;
}

// Whether the text before a literal is like "[url:value =" or "OR domain-name:value IN (".
static bool compares_with_site(struct span text) {
    while (text.length && is_one_of(text.data[text.length - 1], " (\n\t")) {
        text.length--;
    }
    size_t sign = span_ends_with(text, SPAN("=")) ? 1 : span_ends_with(text, SPAN(" IN")) ? 2 : 0;
    text = span_trim(span_first(text, text.length - sign));
    static const char *const properties[] = {"url:value", "domain-name:value", "ipv4-addr:value",
                                             "ipv6-addr:value", "dst_ref.value"};
    for (size_t i = 0; sign && i < COUNT_OF(properties); i++) {
        if (span_ends_with(text, span_of(properties[i]))) {
            return true;
        }
    }
    return false;
}

// With AND, a site may be a good one that malware merely visits. A port or type changes nothing.
static bool is_conditional(struct span pattern, struct buffer *literal) {
    bool is_joined = false, has_other_subject = false;
    for (bool more = true; more;) {
        struct span before;
        more = take_literal(&pattern, &before, literal);
        is_joined |= words_any(before, " and followedby ");
        has_other_subject |= words_any(before, " file process email registry mutex user ");
    }
    return is_joined && has_other_subject;
}

bool stix_read_record(struct reading *reading, const struct feed_row *record) {
    const struct field *pattern = feed_row_field(record, "pattern");
    const struct field *observed = feed_row_field(record, "value");
    if (observed &&
        words_is(feed_row_value(record, "type"), " url domain-name ipv4-addr ipv6-addr ")) {
        return reading_skip(reading, observed->line, observed->value,
                            "observed, but not an indicator");
    }
    if (!pattern || !words_is(feed_row_value(record, "type"), " indicator ")) {
        return true;
    }
    struct buffer literal = {0};
    struct span before, rest = pattern->value;
    bool ok = true, is_site = false, found = false;
    bool is_usable = !is_conditional(rest, &literal);
    while (ok && is_usable && take_literal(&rest, &before, &literal)) {
        // A comma continues the set of an IN.
        is_site = span_equals(span_trim(before), SPAN(",")) ? is_site : compares_with_site(before);
        found |= is_site;
        ok = !is_site || feed_row_add(reading, record, pattern, buffer_span(&literal));
    }
    ok = ok && (!literal.failed || reading_fail_memory(reading));
    buffer_free(&literal);
    return ok &&
           (found || reading_skip(reading, pattern->line, pattern->value, "not a web indicator"));
}
