#include "feed/formats/rpz.h"

#include "feed/base/rulings.h"
#include "feed/values/cell.h"
#include "feed/values/words.h"

#include <stdio.h>
#include <strings.h>

struct resource {
    struct span owner, type, data;
};

// OWNER [TTL] [IN] TYPE DATA
static bool parse_resource(struct span line, struct resource *resource) {
    resource->owner = cell_next_token(&line);
    do {
        resource->type = cell_next_token(&line);
    } while (resource->type.length && (ascii_is_digit(resource->type.data[0]) ||
                                       span_equals_any_case(resource->type, SPAN("in"))));
    resource->data = cell_next_token(&line);
    if (words_is(resource->type, " a aaaa ")) {
        return resource->data.length && is_one_of(resource->data.data[0], "0123456789:f") &&
               !cell_next_token(&line).length;
    }
    return resource->data.length && words_is(resource->type, " cname soa ");
}

bool rpz_is_zone_line(struct span line) {
    if (span_find(line, ' ') == line.length && span_find(line, '\t') == line.length) {
        return false;
    }
    struct resource resource;
    return parse_resource(span_take(&line, ';'), &resource) ||
           words_is(resource.owner, " $ttl $origin ");
}

static struct zone_name full_name(const struct zone *zone, struct span name) {
    struct zone_name full = zone->origin;
    bool is_absolute = span_ends_with(name, SPAN("."));
    const char *origin = is_absolute ? "" : zone->origin.text;
    if (!span_equals(name, SPAN("@"))) {
        size_t length = is_absolute ? name.length - 1 : name.length;
        snprintf(full.text, sizeof full.text, "%.*s%s%.255s", (int)length, name.data,
                 origin[0] ? "." : "", origin);
    }
    return full;
}

static struct span without_apex(const struct zone *zone, struct span name) {
    size_t apex = strlen(zone->apex.text);
    if (apex && name.length > apex && name.data[name.length - apex - 1] == '.' &&
        strncasecmp(name.data + name.length - apex, zone->apex.text, apex) == 0) {
        name.length -= apex + 1;
    }
    return name;
}

// "32.9.113.0.203.rpz-ip" is 203.0.113.9. A wider range gives an empty name.
static struct zone_name address_of_trigger(struct span name) {
    struct span part[5];
    for (size_t i = 0; i < COUNT_OF(part); i++) {
        part[i] = span_take(&name, '.');
    }
    struct zone_name address = {""};
    if (span_equals(part[0], SPAN("32")) && span_equals(name, SPAN("rpz-ip"))) {
        snprintf(address.text, sizeof address.text, "%.*s.%.*s.%.*s.%.*s", (int)part[4].length,
                 part[4].data, (int)part[3].length, part[3].data, (int)part[2].length, part[2].data,
                 (int)part[1].length, part[1].data);
    }
    return address;
}

static bool read_rule(struct zone *zone, uint64_t line, struct resource resource) {
    struct reading *reading = zone->reading;
    struct zone_name full = full_name(zone, resource.owner);
    struct span name = without_apex(zone, span_of(full.text));
    struct zone_name address = address_of_trigger(name);
    const char *dot = memrchr(name.data, '.', name.length);
    if (!address.text[0] && dot && strncasecmp(dot, ".rpz-", strlen(".rpz-")) == 0) {
        return reading_skip(reading, line, name, "a rule that names no single site");
    }
    struct feed_item item =
        reading_item(reading, line, address.text[0] ? span_of(address.text) : name);
    struct span action = resource.data;
    if (span_ends_with(action, SPAN("."))) {
        action.length--;
    }
    if (!words_is(action, " rpz-passthru rpz-tcp-only ") && !span_equals(action, name)) {
        return reading_add_blocked(reading, &item);
    }
    // Letting the subdomains pass says nothing of the name itself.
    return (span_starts_with(name, SPAN("*.")) ||
            rulings_add(reading, &item, RULING_CANCEL, WEIGHT_OF_EXCEPTION)) &&
           reading_add_allowed(reading, line, item.text);
}

bool rpz_read_line(struct zone *zone, uint64_t number, struct span line) {
    line = span_trim(span_take(&line, ';'));
    bool continues = zone->in_parentheses;
    zone->in_parentheses =
        (continues || span_find(line, '(') < line.length) && span_find(line, ')') == line.length;
    struct span rest = line, first = cell_next_token(&rest);
    if (span_equals_any_case(first, SPAN("$origin"))) {
        zone->origin = full_name(zone, cell_next_token(&rest));
        zone->apex = zone->apex.text[0] ? zone->apex : zone->origin;
        return true;
    }
    struct resource resource;
    bool is_resource = parse_resource(line, &resource);
    bool has_owner = first.length && !is_one_of(first.data[0], "$#") &&
                     !words_is(first, " in ns soa a aaaa txt cname ");
    if (continues || !has_owner || words_is(resource.type, " ns txt mx ")) {
        return true;
    }
    if (!is_resource) {
        return reading_add(zone->reading, number, line);
    }
    if (span_equals_any_case(resource.type, SPAN("soa"))) {
        zone->apex = full_name(zone, resource.owner);
        return true;
    }
    return span_equals(first, SPAN("@")) || read_rule(zone, number, resource);
}
