#include "feed/reading.h"

#include "native/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void reading_free(struct reading *reading) {
    url_parser_free(&reading->parser);
    buffer_free(&reading->scratch);
}

bool reading_fail(struct reading *reading, enum feed_status status, uint64_t line,
                  const char *format, ...) {
    if (reading->status != FEED_OK) {
        return false;
    }
    reading->status = status;
    struct problem cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);

    // Causes and member names quote the feed, so they may hold anything.
    struct buffer message = {0};
    text_append_printable(&message, span_of(reading->label));
    if (reading->member) {
        buffer_append_byte(&message, '/');
        text_append_printable(&message, span_of(reading->member));
    }
    if (line) {
        text_append_format(&message, ":%" PRIu64, line);
    }
    buffer_append_span(&message, SPAN(": "));
    text_append_printable(&message, span_of(cause.text));
    fail(reading->problem, "%.*s", (int)message.length, buffer_span(&message).data);
    buffer_free(&message);
    return false;
}

bool reading_fail_memory(struct reading *reading) {
    return reading_fail(reading, FEED_REFUSED, 0, "out of memory");
}

bool reading_add_item(struct reading *reading, const struct feed_item *item) {
    reading->item_count++;
    if (!reading->sink->item(reading->sink->context, item)) {
        reading->status = FEED_REFUSED;
        return false;
    }
    return true;
}

bool reading_add(struct reading *reading, uint64_t line, struct span text) {
    return reading_add_item(reading,
                            &(struct feed_item){text, line, .category = reading->category});
}

bool reading_skip(struct reading *reading, uint64_t line, struct span text, const char *reason) {
    if (reading->sink->skip) {
        reading->sink->skip(reading->sink->context, line, text, reason);
    }
    return true;
}

bool reading_add_allowed(struct reading *reading, uint64_t line, struct span text) {
    return reading->wants_sites ? reading_add(reading, line, text)
                                : reading_skip(reading, line, text, "allowed by the feed");
}

bool reading_is_entry(struct reading *reading, struct span text, struct entry *entry) {
    struct entry unused;
    return entry_parse(&reading->parser, text, false, &reading->scratch, entry ? entry : &unused) ==
           ENTRY_OK;
}
