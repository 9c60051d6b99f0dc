// The links in a text, for wasm/src/match/links.js.
#include "core/links/links.h"
#include "core/match/match.h"
#include "session.h"

static struct link_finder finder;

// What goes before each reading's text in the output. JavaScript counts in UTF-16 units.
struct reading_head {
    uint32_t link_start, start, end, length;
};

// Readings lie close together, so each offset is converted from the last one.
static struct {
    const char *text;
    size_t byte;
    uint32_t unit;
} cursor;

static uint32_t units_of(char byte) {
    return (byte & 0xc0) == 0x80 ? 0 : (uint8_t)byte >= 0xf0 ? 2 : 1;
}

static uint32_t unit_at(size_t byte) {
    while (cursor.byte < byte) {
        cursor.unit += units_of(cursor.text[cursor.byte++]);
    }
    while (cursor.byte > byte) {
        cursor.unit -= units_of(cursor.text[--cursor.byte]);
    }
    return cursor.unit;
}

static void output_reading(const struct link *link, struct link_reading reading) {
    const struct reading_head head = {link->readings[0].start, unit_at(reading.start),
                                      unit_at(reading.end), reading.text.length};
    buffer_append(&output, &head, sizeof head);
    buffer_append_span(&output, reading.text);
}

static bool output_if_likely(void *context, const struct link *link) {
    (void)context;
    if (link->kind == LINK_URL || link->kind == LINK_ADDRESS) {
        output_reading(link, link->readings[0]);
    }
    return true;
}

static bool output_if_suspect(void *context, const struct link *link) {
    (void)context;
    for (size_t i = 0; link->kind != LINK_EMAIL && i < link->reading_count; i++) {
        struct link_reading reading = link_reading_to_check(link, i);
        if (match_is_possible(match_url(&sieve, &parser, reading.text))) {
            output_reading(link, reading);
        }
    }
    return true;
}

EXPORT(links_set_domains) void export_links_set_domains(const char *domains, size_t length) {
    finder.domains = (struct span){domains, length};
}

// Outputs each likely link or, with `only_suspects`, each reading that the filter cannot rule out.
// Returns whether there is any output to look at.
EXPORT(links_find)
bool export_links_find(const char *text, size_t length, bool only_suspects, bool wants_addresses) {
    fresh_output();
    cursor.text = text;
    cursor.byte = cursor.unit = 0;
    finder.wants_addresses = wants_addresses;
    output.failed |= !links_find(&finder, (struct span){text, length},
                                 only_suspects ? output_if_suspect : output_if_likely, NULL);
    return output.length || output.failed;
}
