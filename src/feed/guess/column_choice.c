// Chooses among the surveyed columns, or refuses and names them.
#include "feed/guess/survey.h"
#include "feed/guess/words.h"
#include "native/text/text.h"

#include <stdio.h>
#include <strings.h>

enum {
    MAX_NAMED_IN_MESSAGE = 12
};

// Whether the source names the column, alone or among others after commas.
static bool is_asked_for(const struct column *column, const char *request) {
    char number[24], path[2 * MAX_NAME_BYTES];
    snprintf(number, sizeof number, "%zu", column->place.number);
    snprintf(path, sizeof path, "%s.%s", column->parent, column->name);
    // A bare "url" does not mean the one under "references".
    const char *names[] = {number, path, column->place.setting ? path : column->name};
    for (struct span rest = span_of(request); rest.length;) {
        struct span wanted = span_trim(span_take(&rest, ','));
        for (size_t i = !column->place.number; i < COUNT_OF(names); i++) {
            if (strcasecmp(request, names[i]) == 0 ||
                (wanted.length && wanted.length == strlen(names[i]) &&
                 strncasecmp(wanted.data, names[i], wanted.length) == 0)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_named(const struct column *column) {
    return column->role == ROLE_ADDRESS || column->role == ROLE_THREAT;
}

static enum use use_when_not_chosen(const struct column *column) {
    return column->place.in_list && column->place.depth <= 1 ? USE_REPORT : USE_NOT;
}

enum use columns_use_of_late(const struct columns *columns, const struct column *column) {
    const char *request = columns->reading->source->column;
    if (request) {
        return is_asked_for(column, request) ? USE_ALWAYS : USE_NOT;
    }
    bool only_lists_chosen = true, any_chosen = false, is_beside_chosen = false;
    for (const struct column *other = columns->all; other < columns->all + columns->count;
         other++) {
        if (other->use == USE_ALWAYS) {
            if (place_is_like(&other->place, &column->place)) {
                return USE_ALWAYS;
            }
            any_chosen = true;
            only_lists_chosen &= other->place.in_list;
            is_beside_chosen |= other->place.depth == column->place.depth && !other->place.in_list;
        }
    }
    if (is_named(column) && (column->place.in_list ? only_lists_chosen : !any_chosen)) {
        return USE_ALWAYS;
    }
    return is_named(column) && is_beside_chosen ? USE_IF_ALONE : use_when_not_chosen(column);
}

static bool are_neighbours(const struct column *a, const struct column *b) {
    const struct column *between = (a < b ? a : b) + 1, *last = a < b ? b : a;
    while (between < last && !between->values && !between->hashes) {
        between++;
    }
    return between == last;
}

// In a table without a header, the indicator stands next to its type.
static bool stands_by_type(const struct columns *columns, const struct column *column) {
    for (const struct column *other = columns->all; other < columns->all + columns->count;
         other++) {
        if (column->place.number && !column->name[0] && other->types * 2 > other->values &&
            are_neighbours(other, column)) {
            return true;
        }
    }
    return false;
}

static enum role role_by_values(const struct columns *columns, const struct column *column) {
    if (column->role <= ROLE_ADDRESS && is_most(column->defanged, column->entries)) {
        return ROLE_THREAT;
    }
    // These names are as common over the URLs as over a word about them.
    if (column->role == ROLE_LABEL && is_most(column->entries, column->values) &&
        words_all(column->place.name, " threat result ")) {
        return words_any(column->place.name, " threat ") ? ROLE_THREAT : ROLE_UNKNOWN;
    }
    if (column->role != ROLE_UNKNOWN) {
        return column->role;
    }
    if (column->entries && stands_by_type(columns, column)) {
        return ROLE_ADDRESS;
    }
    return is_most(column->entries, column->values)  ? ROLE_UNKNOWN
           : is_most(column->types, column->values)  ? ROLE_TYPE
           : is_most(column->dates, column->values)  ? ROLE_DATE
           : is_most(column->labels, column->values) ? ROLE_LABEL
                                                     : ROLE_UNKNOWN;
}

static bool is_candidate(const struct column *column) {
    return is_named(column)
               ? column->entries > 0
               : column->role == ROLE_UNKNOWN && is_most(column->entries, column->values);
}

static bool are_parallel_lists(const struct column *a, const struct column *b) {
    return a->place.in_list && b->place.in_list && is_named(a) && is_named(b);
}

// Whether the two describe the same things, so that only one of them can be the threat.
static bool compete(const struct columns *columns, const struct column *a, const struct column *b) {
    if (are_parallel_lists(a, b)) {
        return a->role != b->role;
    }
    return a->beside[b - columns->all] || a->place.depth != b->place.depth || !is_named(a) ||
           !is_named(b);
}

static bool only_repeats(const struct columns *columns, const struct column *a,
                         const struct column *b) {
    size_t shared = a->beside[b - columns->all];
    size_t ours = a->repeats[b - columns->all], theirs = b->repeats[a - columns->all];
    return !are_parallel_lists(a, b) && is_most(ours, shared) &&
           (ours > theirs || (ours == theirs && a > b));
}

// As a tracker's own pages are, and a single brand.
static bool is_on_one_host(const struct column *column) {
    return column->entries > 1 && !column->has_many_hosts;
}

// "Domain" or "Link" may be the brand or the tracker, and the threats may stand beside it under a
// name that means nothing to us. So a plain name wins only where the values bear it out.
static bool has_better_name(const struct column *a, const struct column *b) {
    if (a->role != ROLE_ADDRESS || !a->name[0]) {
        return a->role > b->role;
    }
    // A file or a family, as in "setup.zip" and "win.emotet", only looks like a host.
    bool is_no_host = !b->urls && words_any(b->place.name, " malware payload sample ");
    return b->role == ROLE_UNKNOWN && (is_no_host || (a->paths && !b->urls && !b->paths) ||
                                       (is_on_one_host(b) && a->has_many_hosts) ||
                                       b->place.in_list || !is_most(b->entries, a->entries));
}

static bool yields_to(const struct columns *columns, const struct column *a,
                      const struct column *b) {
    if (!compete(columns, a, b) || are_parallel_lists(a, b) || only_repeats(columns, b, a)) {
        return false;
    }
    // The address that hosts a bad site hosts good ones too.
    bool is_hosting = a->addresses == a->entries && b->addresses < b->entries && is_named(b) &&
                      b->role >= a->role;
    bool is_suspect = is_on_one_host(b) && a->has_many_hosts;
    return only_repeats(columns, a, b) || (!is_suspect && (is_hosting || has_better_name(b, a)));
}

static enum use use_by_merit(const struct columns *columns, const struct column *column) {
    enum use use = is_candidate(column) ? USE_ALWAYS : use_when_not_chosen(column);
    for (const struct column *other = columns->all; other < columns->all + columns->count;
         other++) {
        if (other != column && is_candidate(column) && is_candidate(other) &&
            yields_to(columns, column, other)) {
            if (!only_repeats(columns, column, other)) {
                return use_when_not_chosen(column);
            }
            use = USE_IF_ALONE;
        }
    }
    return use;
}

static void append_name(struct buffer *out, const struct column *column) {
    if (!column->name[0]) {
        text_append_format(out, column->place.number ? "column %zu" : "the list",
                           column->place.number);
    } else {
        text_append_format(out, "\"%s%s%s\"", column->parent, column->parent[0] ? "." : "",
                           column->name);
    }
}

static void tell_choice(const struct columns *columns) {
    const struct feed_sink *sink = columns->reading->sink;
    struct buffer name = {0};
    for (size_t i = 0; i < columns->count && columns->count > 1 && sink->column; i++) {
        if (columns->all[i].use == USE_ALWAYS) {
            name.length = 0;
            append_name(&name, &columns->all[i]);
            sink->column(sink->context, buffer_span(&name));
        }
    }
    buffer_free(&name);
}

// Names the columns that are still in the running, or else all that hold a URL or host.
static bool refuse(const struct columns *columns, const char *cause, bool only_in_use) {
    struct buffer names = {0};
    uint64_t line = 0;
    for (size_t i = 0, named = 0; i < columns->count && named < MAX_NAMED_IN_MESSAGE; i++) {
        const struct column *column = &columns->all[i];
        if (column->entries && (column->use == USE_ALWAYS || !only_in_use)) {
            buffer_append_span(&names, named++ ? SPAN(", ") : SPAN(""));
            append_name(&names, column);
            text_append_format(&names, " (%s)", column->example);
            line = line ? line : column->example_line;
        }
    }
    struct span list = names.length ? buffer_span(&names) : SPAN("none");
    reading_fail(columns->reading, FEED_AMBIGUOUS, line, "%s; choose with --column from: %.*s",
                 cause, (int)list.length, list.data);
    buffer_free(&names);
    return false;
}

static bool check_no_rivals(const struct columns *columns) {
    const struct column *end = columns->all + columns->count;
    for (const struct column *a = columns->all; a < end; a++) {
        for (const struct column *b = columns->all; b < end && a->use == USE_ALWAYS; b++) {
            if (b > a && b->use == USE_ALWAYS && compete(columns, a, b)) {
                return refuse(columns, "more than one column could hold the threats", true);
            }
            if (!is_named(a) && is_named(b) && !b->entries && b->place.number) {
                return refuse(columns, "the column named for URLs holds none", false);
            }
            if (a->role != ROLE_THREAT && is_on_one_host(a) && is_most(b->hashes, a->values)) {
                return refuse(
                    columns,
                    "the links beside the hashes are all on one host, and may be a tracker's",
                    true);
            }
        }
    }
    return true;
}

static bool check_any_chosen(const struct columns *columns) {
    bool has_entries = false;
    for (const struct column *column = columns->all; column <= columns->all + columns->count;
         column++) {
        if (column->use == USE_ALWAYS) {
            return true;
        }
        has_entries |= column->entries && column->role != ROLE_ALLOWED;
    }
    const char *request = columns->reading->source->column;
    if (request && columns->count) {
        char cause[2 * MAX_NAME_BYTES];
        snprintf(cause, sizeof cause, "there is no column \"%s\"", request);
        return refuse(columns, cause, false);
    }
    return !has_entries || refuse(columns, "no column is clearly one of threats", false);
}

bool columns_choose(struct columns *columns, bool saw_all) {
    struct reading *reading = columns->reading;
    struct column *end = columns->all + columns->count;
    for (struct column *column = columns->all; column < end; column++) {
        column->role = role_by_values(columns, column);
    }
    for (struct column *column = columns->all; column < end; column++) {
        if (reading->source->column) {
            column->use = is_asked_for(column, reading->source->column) ? USE_ALWAYS : USE_NOT;
        } else if (reading->wants_sites) {
            column->use = is_most(column->entries, column->values) ? USE_ALWAYS : USE_NOT;
        } else {
            column->use = use_by_merit(columns, column);
        }
    }
    // One that held only hashes or nothing in the sample is as good as unseen.
    for (struct column *column = columns->all; column < end && !saw_all; column++) {
        column->use = column->values ? column->use : columns_use_of_late(columns, column);
    }
    columns->is_chosen = true;
    return (reading->source->column || reading->wants_sites || check_no_rivals(columns)) &&
           (!saw_all || check_any_chosen(columns));
}

bool columns_finish(struct columns *columns) {
    tell_choice(columns);
    return check_any_chosen(columns);
}
