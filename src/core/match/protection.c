#include "core/match/protection.h"

#include "core/match/expression.h"
#include "core/url/address.h"

enum {
    IS_SUFFIX = 1,
    HAS_SUFFIX_CHILDREN = 2,
    IS_NO_SUFFIX = 4,
    IS_PROTECTED = 8,
    IS_ENDPOINT = 16,
    LEADS_TO_SUFFIX = 32, // it is a rule's name, or a parent of one
    HAS_TENANT_CHILDREN = 64,
};

const char *protection_text(enum protection protection) {
    switch (protection) {
    case PROTECTION_PRIVATE:
        return "a loopback or private address";
    case PROTECTION_SUFFIX:
        return "a public suffix";
    case PROTECTION_HOST:
        return "a protected host";
    case PROTECTION_ENDPOINT:
        return "an endpoint that all users share";
    default:
        return "not protected";
    }
}

static uint32_t flags_of(const struct protections *protections, struct span name) {
    const struct text_item *item =
        text_set_find(&protections->names, name, hash_bytes(name.data, name.length, 0));
    return item ? item->value : 0;
}

// Whether the flag is new to the name.
static bool mark(struct protections *protections, struct span name, uint32_t flag) {
    struct text_item *item =
        text_set_add(&protections->names, name, hash_bytes(name.data, name.length, 0));
    protections->scratch.failed |= !item;
    if (!item || item->value & flag) {
        return false;
    }
    item->value |= flag;
    return true;
}

static struct span parent_of(struct span name) {
    span_take(&name, '.');
    return name;
}

// Endpoints are compared in lower case, since many servers ignore it.
static struct span join_lowered(struct protections *protections, struct span first,
                                struct span second) {
    protections->scratch.length = 0;
    buffer_append_span(&protections->scratch, first);
    buffer_append_span(&protections->scratch, second);
    for (size_t i = 0; i < protections->scratch.length; i++) {
        protections->scratch.data[i] = ascii_lower(protections->scratch.data[i]);
    }
    return buffer_span(&protections->scratch);
}

// Marks `name` and every step on the way to it. `host_length` is 0 for an endpoint of any host.
static void mark_endpoint(struct protections *protections, struct span name, size_t host_length) {
    struct step_walk walk =
        step_walk_of(&(struct expression){0}, span_from(name, host_length), false, UINT32_MAX);
    while (step_walk_next(&walk)) {
        mark(protections, span_first(name, host_length + walk.step.path.length), IS_ENDPOINT);
    }
}

static void add_site(struct protections *protections, struct span site) {
    if (span_starts_with(site, SPAN("*/"))) {
        mark_endpoint(protections, join_lowered(protections, SPAN(""), span_from(site, 1)), 0);
        return;
    }
    if (span_starts_with(site, SPAN("*."))) {
        mark(protections, span_from(site, 2), HAS_TENANT_CHILDREN);
        return;
    }
    struct entry entry = entry_of_text(site);
    bool gets_www = !entry.is_address && !span_starts_with(site, SPAN("www."));
    struct span name = join_lowered(protections, gets_www ? SPAN("www.") : SPAN(""), site);
    size_t path_length = site.length - entry.host_length;
    protections->host_count += !(flags_of(protections, entry_host(&entry)) & IS_PROTECTED);
    while (name.length > path_length) {
        size_t host_length = name.length - path_length;
        mark(protections, span_first(name, host_length), IS_PROTECTED);
        mark_endpoint(protections, name, host_length);
        if (entry.is_address || span_find(name, '.') >= host_length) {
            break;
        }
        name = parent_of(name);
    }
}

static void add_suffix(struct protections *protections, struct span rule) {
    if (span_starts_with(rule, SPAN("!"))) {
        mark(protections, span_from(rule, 1), IS_NO_SUFFIX);
        return;
    }
    if (span_starts_with(rule, SPAN("*."))) {
        rule = span_from(rule, 2);
        mark(protections, rule, HAS_SUFFIX_CHILDREN);
    }
    mark(protections, rule, IS_SUFFIX);
    while (rule.length && mark(protections, rule, LEADS_TO_SUFFIX)) {
        rule = parent_of(rule);
    }
}

static bool add_lines(struct protections *protections, struct span lines,
                      void (*add)(struct protections *, struct span)) {
    while (lines.length) {
        struct span line = span_take(&lines, '\n');
        line = span_trim(span_take(&line, '#'));
        if (line.length) {
            add(protections, line);
        }
    }
    return !protections->scratch.failed;
}

bool protections_add_sites(struct protections *protections, struct span lines) {
    return add_lines(protections, lines, add_site);
}

bool protections_add_suffixes(struct protections *protections, struct span lines) {
    return add_lines(protections, lines, add_suffix);
}

// A region has one number, as in us-east-1. One machine has several, as in ec2-192-0-2-1.
static bool names_one_machine(struct span host) {
    size_t numbers = 0;
    for (size_t i = 0; i < host.length && host.data[i] != '.'; i++) {
        numbers += ascii_is_digit(host.data[i]) && (i == 0 || !ascii_is_digit(host.data[i - 1]));
    }
    return numbers >= 3;
}

static bool is_suffix(struct span host, uint32_t flags, uint32_t parent_flags) {
    bool is_under_wildcard = parent_flags & HAS_SUFFIX_CHILDREN && !(flags & IS_NO_SUFFIX);
    return flags & IS_SUFFIX ||
           (is_under_wildcard && !(parent_flags & HAS_TENANT_CHILDREN) && !names_one_machine(host));
}

struct span protections_site_of(const struct protections *protections, struct span host) {
    struct span suffix = host_with_next_label(host, SPAN(""));
    uint32_t parent_flags = flags_of(protections, suffix);
    for (struct span name = host_with_next_label(host, suffix);
         name.length && parent_flags & LEADS_TO_SUFFIX; name = host_with_next_label(host, name)) {
        uint32_t flags = flags_of(protections, name);
        if (is_suffix(name, flags, parent_flags)) {
            suffix = name;
        }
        parent_flags = flags;
    }
    return host_with_next_label(host, suffix);
}

static enum protection protection_with(struct protections *protections, const struct entry *entry,
                                       uint32_t extra_flags) {
    struct span host = entry_host(entry);
    if (host_is_private(host, entry->is_address)) {
        return PROTECTION_PRIVATE;
    }
    uint32_t flags = flags_of(protections, host) | extra_flags;
    if (entry_is_host(entry)) {
        if (flags & LEADS_TO_SUFFIX ||
            is_suffix(host, flags, flags_of(protections, parent_of(host)))) {
            return PROTECTION_SUFFIX;
        }
        return flags & IS_PROTECTED ? PROTECTION_HOST : PROTECTION_NONE;
    }
    if (!(flags & (IS_PROTECTED | LEADS_TO_SUFFIX))) {
        return PROTECTION_NONE;
    }
    if (entry_needs_address(entry)) {
        return PROTECTION_ENDPOINT;
    }
    struct span name = join_lowered(protections, host, entry_path(entry));
    bool is_shared =
        !protections->scratch.failed &&
        (flags_of(protections, name) | flags_of(protections, span_from(name, host.length))) &
            IS_ENDPOINT;
    return is_shared ? PROTECTION_ENDPOINT : PROTECTION_NONE;
}

enum protection protection_of(struct protections *protections, const struct entry *entry) {
    return protection_with(protections, entry, 0);
}

enum protection protection_as_site(struct protections *protections, const struct entry *entry) {
    return protection_with(protections, entry, IS_PROTECTED);
}

bool protections_cover_host(const struct protections *protections, size_t index) {
    return text_set_item(&protections->names, index)->value & (IS_PROTECTED | LEADS_TO_SUFFIX);
}

void protections_free(struct protections *protections) {
    text_set_free(&protections->names);
    buffer_free(&protections->scratch);
}
