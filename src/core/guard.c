#include "core/guard.h"

#include "core/address.h"
#include "core/expression.h"

enum {
    IS_SUFFIX = 1,
    HAS_SUFFIX_CHILDREN = 2,
    IS_NO_SUFFIX = 4,
    IS_PROTECTED = 8,
    IS_ENDPOINT = 16,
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

static uint32_t flags_of(const struct guard *guard, struct span name) {
    const struct text_item *item =
        text_set_find(&guard->names, name, hash_bytes(name.data, name.length, 0));
    return item ? item->value : 0;
}

// Whether the flag is new to the name.
static bool mark(struct guard *guard, struct span name, uint32_t flag) {
    struct text_item *item =
        text_set_add(&guard->names, name, hash_bytes(name.data, name.length, 0));
    guard->scratch.failed |= !item;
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
static struct span join_lowered(struct guard *guard, struct span first, struct span second) {
    guard->scratch.length = 0;
    buffer_append_span(&guard->scratch, first);
    buffer_append_span(&guard->scratch, second);
    for (size_t i = 0; i < guard->scratch.length; i++) {
        guard->scratch.data[i] = ascii_lower(guard->scratch.data[i]);
    }
    return buffer_span(&guard->scratch);
}

// Marks `name` and every step on the way to it. `host_length` is 0 for an endpoint of any host.
static void mark_endpoint(struct guard *guard, struct span name, size_t host_length) {
    struct path_forms forms = {{span_from(name, host_length)}, 1, 1};
    struct step_walk walk =
        steps_of(&(struct expression){0}, &forms, &(struct depth){.steps = UINT32_MAX});
    while (next_step(&walk)) {
        mark(guard, span_first(name, host_length + walk.step.path.length), IS_ENDPOINT);
    }
}

static void add_site(struct guard *guard, struct span site) {
    if (span_starts_with(site, SPAN("*/"))) {
        mark_endpoint(guard, join_lowered(guard, SPAN(""), span_from(site, 1)), 0);
        return;
    }
    struct entry entry = entry_of_text(site);
    bool gets_www = !entry.is_address && !span_starts_with(site, SPAN("www."));
    struct span name = join_lowered(guard, gets_www ? SPAN("www.") : SPAN(""), site);
    size_t path_length = site.length - entry.host_length;
    guard->host_count += !(flags_of(guard, entry_host(&entry)) & IS_PROTECTED);
    while (name.length > path_length) {
        size_t host_length = name.length - path_length;
        mark(guard, span_first(name, host_length), IS_PROTECTED);
        mark_endpoint(guard, name, host_length);
        if (entry.is_address || span_find(name, '.') >= host_length) {
            break;
        }
        name = parent_of(name);
    }
}

static void add_suffix(struct guard *guard, struct span rule) {
    if (span_starts_with(rule, SPAN("!"))) {
        mark(guard, span_from(rule, 1), IS_NO_SUFFIX);
        return;
    }
    if (span_starts_with(rule, SPAN("*."))) {
        rule = span_from(rule, 2);
        mark(guard, rule, HAS_SUFFIX_CHILDREN);
    }
    while (rule.length && mark(guard, rule, IS_SUFFIX)) {
        rule = parent_of(rule);
    }
}

static bool add_lines(struct guard *guard, struct span lines,
                      void (*add)(struct guard *, struct span)) {
    while (lines.length) {
        struct span line = span_take(&lines, '\n');
        line = span_trim(span_take(&line, '#'));
        if (line.length) {
            add(guard, line);
        }
    }
    return !guard->scratch.failed;
}

bool guard_add_sites(struct guard *guard, struct span lines) {
    return add_lines(guard, lines, add_site);
}

bool guard_add_suffixes(struct guard *guard, struct span lines) {
    return add_lines(guard, lines, add_suffix);
}

enum protection guard_judge(struct guard *guard, const struct entry *entry) {
    struct span host = entry_host(entry);
    if (host_is_private(host, entry->is_address)) {
        return PROTECTION_PRIVATE;
    }
    uint32_t flags = flags_of(guard, host);
    if (entry_is_host(entry)) {
        bool is_suffix =
            flags & IS_SUFFIX ||
            (!(flags & IS_NO_SUFFIX) && flags_of(guard, parent_of(host)) & HAS_SUFFIX_CHILDREN);
        return is_suffix              ? PROTECTION_SUFFIX
               : flags & IS_PROTECTED ? PROTECTION_HOST
                                      : PROTECTION_NONE;
    }
    if (!(flags & (IS_PROTECTED | IS_SUFFIX))) {
        return PROTECTION_NONE;
    }
    struct span name = join_lowered(guard, host, entry_path(entry));
    bool is_shared =
        !guard->scratch.failed &&
        (flags_of(guard, name) | flags_of(guard, span_from(name, host.length))) & IS_ENDPOINT;
    return is_shared ? PROTECTION_ENDPOINT : PROTECTION_NONE;
}

bool guard_protects_host(const struct guard *guard, size_t index) {
    return text_set_item(&guard->names, index)->value & (IS_PROTECTED | IS_SUFFIX);
}

void guard_free(struct guard *guard) {
    text_set_free(&guard->names);
    buffer_free(&guard->scratch);
}
