#include "feed/formats/formats.h"

#include "feed/guess/words.h"

#include <strings.h>

enum {
    HEAD_BYTES = 4096
};

static const struct format {
    const char *name;
    bool (*read)(struct input *input);
} formats[] = {
    {"lines", lines_read},   {"hosts", lines_read},   {"adblock", lines_read},
    {"dnsmasq", lines_read}, {"unbound", lines_read}, {"rpz", lines_read},
    {"csv", table_read},     {"tsv", table_read},     {"json", json_read},
    {"stix", json_read},     {"misp", json_read},     {"report", prose_read},
};

static const struct format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(name, formats[i].name) == 0) {
            return &formats[i];
        }
    }
    return NULL;
}

bool format_check_name(struct reading *reading) {
    const char *name = reading->source->format;
    return !name || format_named(name) ||
           reading_fail(reading, FEED_REFUSED, 0,
                        "unknown format \"%s\"; there are lines, hosts, adblock, dnsmasq, unbound, "
                        "rpz, csv, tsv, json, stix, misp and report",
                        name);
}

static bool is_binary(struct span head) {
    size_t controls = 0;
    for (size_t i = 0; i < head.length; i++) {
        controls += (uint8_t)head.data[i] < '\t';
    }
    return (controls > 4 && controls * 100 > head.length) || span_starts_with(head, SPAN("%PDF-"));
}

static bool is_markup(struct span head) {
    for (bool is_first = true; head.length; is_first = false) {
        struct span line = span_trim(span_take(&head, '\n'));
        struct span rest = line, tag = words_next(&rest);
        // "<https://one.example/>" is a link in brackets.
        bool is_tag = span_starts_with(line, SPAN("<")) && !span_starts_with(rest, SPAN("://")) &&
                      !span_starts_with(rest, SPAN("."));
        if (is_tag && (is_first || words_is(tag, " html doctype body "))) {
            return true;
        }
    }
    return false;
}

// The category that a comment such as "! Title: Phishing URL Blocklist" gives.
static enum category title_category(struct span head) {
    while (head.length) {
        struct span line = span_trim(span_take(&head, '\n'));
        if (line.length && lines_is_comment(line) && words_is(words_next(&line), " title ")) {
            return words_category(line);
        }
    }
    return CATEGORY_OTHER;
}

static enum category default_category(const struct feed_source *source, struct span head) {
    if (source->has_category) {
        return source->category;
    }
    enum category category = title_category(head);
    return category ? category : words_category(span_of(source->name));
}

static const char *recognise(const struct input *input) {
    if (json_is_document(input)) {
        return "json";
    }
    const char *format = lines_rule_format(input);
    if (format || (format = table_format(input))) {
        return format;
    }
    if (input->reading->wants_sites) {
        return "lines";
    }
    if (prose_is_report(input)) {
        return "report";
    }
    lines_check_one_column(input);
    return "lines";
}

static bool read_text(struct input *input) {
    struct reading *reading = input->reading;
    struct span head = input->text;
    head = span_first(head, head.length < HEAD_BYTES ? head.length : HEAD_BYTES);
    if (is_binary(head)) {
        return reading_fail(reading, FEED_BROKEN, 0,
                            "this is not text; a feed is UTF-8, or UTF-16 with a byte order mark");
    }
    if (is_markup(span_trim(head))) {
        return reading_fail(reading, FEED_BROKEN, 0,
                            "this is an HTML or XML page, perhaps an error page, and not a feed");
    }
    const char *given = reading->source->format;
    const struct format *format = format_named(given ? given : recognise(input));
    reading->format = format->name;
    reading->category = default_category(reading->source, head);
    return reading->status == FEED_OK && format->read(input);
}

bool format_read_file(struct reading *reading, struct unpacked *file) {
    struct input input;
    bool ok = input_open(&input, reading, file) && read_text(&input);
    input_close(&input);
    return ok;
}
