#include "feed/base/reading.h"

#include "core/links/domains.h"
#include "native/text/idna.h"
#include "native/text/text.h"
#include "native/text/top_level_domains.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    EXCERPT_BYTES = 200,
    // A variable shorter than this is no key, and the start of a key that was cut is as telling.
    SECRET_BYTES = 8,
};

// Servers like to repeat a key in their complaint about it. Returns where the first one starts, or
// the length.
static size_t find_secret(const struct reading *reading, struct span text) {
    size_t first = text.length;
    for (struct span rest = buffer_span(&reading->secrets); rest.length;) {
        struct span secret = span_take(&rest, '\0');
        const char *found = secret.length < SECRET_BYTES
                                ? NULL
                                : memmem(text.data, text.length, secret.data, SECRET_BYTES);
        first = found && found < text.data + first ? (size_t)(found - text.data) : first;
    }
    return first;
}

static bool holds_secret(const struct reading *reading, struct span text) {
    return find_secret(reading, text) < text.length;
}

void reading_start(struct reading *reading, const struct feed_source *source, enum purpose purpose,
                   struct problem *problem) {
    *reading = (struct reading){
        .source = source,
        .problem = problem,
        .purpose = purpose,
        .parser.to_ascii = idna_to_ascii,
        .finder = {.domains = top_level_domains(), .wants_addresses = true},
    };
    problem->text[0] = '\0';
}

void reading_free(struct reading *reading) {
    buffer_free(&reading->secrets);
    text_set_free(&reading->rulings);
    link_finder_free(&reading->finder);
    url_parser_free(&reading->parser);
    buffer_free(&reading->scratch);
}

__attribute__((format(printf, 3, 0))) static void
set_problem(struct reading *reading, uint64_t line, const char *format, va_list arguments) {
    struct problem cause;
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    cause.text[find_secret(reading, span_of(cause.text))] = '\0';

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
}

bool reading_fail(struct reading *reading, enum feed_status status, uint64_t line,
                  const char *format, ...) {
    if (reading->status == FEED_OK) {
        reading->status = status;
        va_list arguments;
        va_start(arguments, format);
        set_problem(reading, line, format, arguments);
        va_end(arguments);
    }
    return false;
}

void reading_warn(struct reading *reading, uint64_t line, const char *format, ...) {
    if (!reading->problem->text[0]) {
        va_list arguments;
        va_start(arguments, format);
        set_problem(reading, line, format, arguments);
        va_end(arguments);
    }
}

bool reading_fail_memory(struct reading *reading) {
    return reading_fail(reading, FEED_REFUSED, 0, "out of memory");
}

int reading_excerpt_length(struct span text) {
    return text.length < EXCERPT_BYTES ? (int)text.length : EXCERPT_BYTES;
}

bool reading_hand_over(struct reading *reading, feed_item_function take,
                       const struct feed_item *item) {
    if (take && !take(reading->sink->context, item)) {
        reading->status = FEED_REFUSED;
        return false;
    }
    return true;
}

bool reading_add_item(struct reading *reading, const struct feed_item *item) {
    if (reading->secrets.length && holds_secret(reading, item->text) &&
        !reading_is_entry(reading, item->text, NULL)) {
        return reading_skip(reading, item->line, item->text, "not a web URL or host");
    }
    reading->item_count++;
    reading->has_entry = reading->has_entry || reading_is_entry(reading, item->text, NULL);
    return reading_hand_over(reading, reading->sink->item, item);
}

bool reading_add(struct reading *reading, uint64_t line, struct span text) {
    struct feed_item item = reading_item(reading, line, text);
    return reading_add_item(reading, &item);
}

static bool leave_out(struct reading *reading, feed_skip_function tell, uint64_t line,
                      struct span text, const char *reason) {
    reading->skip_count++;
    if (tell) {
        text = holds_secret(reading, text) ? SPAN("(text that holds the feed's key)") : text;
        tell(reading->sink->context, line, text, reason);
    }
    return true;
}

bool reading_skip(struct reading *reading, uint64_t line, struct span text, const char *reason) {
    return leave_out(reading, reading->sink->skip, line, text, reason);
}

bool reading_skip_junk(struct reading *reading, uint64_t line, struct span text,
                       const char *reason) {
    const struct feed_sink *sink = reading->sink;
    return leave_out(reading, sink->junk ? sink->junk : sink->skip, line, text, reason);
}

uint64_t reading_count(const struct reading *reading) {
    return reading->item_count + reading->skip_count;
}

bool reading_add_blocked(struct reading *reading, const struct feed_item *item) {
    return reading->purpose == FOR_ALLOWED_SITES
               ? reading_skip(reading, item->line, item->text, REASON_BLOCKED)
               : reading_add_item(reading, item);
}

bool reading_add_allowed(struct reading *reading, uint64_t line, struct span text) {
    return reading->purpose == FOR_THREATS ? reading_skip(reading, line, text, REASON_ALLOWED)
                                           : reading_add(reading, line, text);
}

bool reading_is_entry(struct reading *reading, struct span text, struct entry *entry) {
    struct entry unused;
    return entry_parse(&reading->parser, text, false, &reading->scratch, entry ? entry : &unused) ==
           ENTRY_OK;
}

bool reading_is_real_entry(struct reading *reading, struct span text) {
    struct entry entry;
    return reading_is_entry(reading, text, &entry) &&
           (entry.is_address ||
            top_level_domain_exists(reading->finder.domains, entry_host(&entry)));
}
