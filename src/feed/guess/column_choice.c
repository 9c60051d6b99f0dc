#include "feed/guess/column_choice.h"

#include "feed/formats/plan.h"
#include "feed/values/words.h"
#include "native/text/text.h"

#include <stdio.h>

enum {
    MAX_NAMED_IN_MESSAGE = 12
};

static const struct tally *end_of(const struct survey *survey) {
    return survey->all + survey->columns->count;
}

static enum role role_of(const struct tally *tally) {
    return tally->column->field.role;
}

static bool is_named(const struct tally *tally) {
    return column_is_named(tally->column);
}

static bool is_chosen(const struct tally *tally) {
    return tally->column->field.use == USE_ALWAYS;
}

// In a table without a header, the indicator stands next to its type.
static bool stands_by_type(const struct survey *survey, const struct tally *tally) {
    const struct tally *before = tally, *after = tally;
    while (before > survey->all && !(--before)->values && !before->hashes) {
    }
    while (after + 1 < end_of(survey) && !(++after)->values && !after->hashes) {
    }
    return tally->column->path.number && !tally->column->name[0] &&
           (before->types * 2 > before->values || after->types * 2 > after->values);
}

static enum role role_by_values(const struct survey *survey, const struct tally *tally) {
    const struct column *column = tally->column;
    if (role_of(tally) <= ROLE_ADDRESS && is_most(tally->defanged, tally->entries)) {
        return ROLE_THREAT;
    }
    // These names are as common over the URLs as over a word about them.
    if (is_most(tally->entries, tally->values) && words_all(column->path.name, " threat result ")) {
        return ascii_lower(column->name[0]) == 't' ? ROLE_THREAT : ROLE_UNKNOWN;
    }
    if (role_of(tally) != ROLE_UNKNOWN) {
        return role_of(tally);
    }
    if (tally->entries && stands_by_type(survey, tally)) {
        return ROLE_ADDRESS;
    }
    bool was_verdict = plan_has(survey->columns->reading->stored_plan, "verdict", column->label);
    return is_most(tally->entries, tally->values)                 ? ROLE_UNKNOWN
           : is_most(tally->types, tally->values)                 ? ROLE_TYPE
           : is_most(tally->dates, tally->values)                 ? ROLE_DATE
           : is_most(tally->labels, tally->values) || was_verdict ? ROLE_LABEL
                                                                  : ROLE_UNKNOWN;
}

static bool is_candidate(const struct tally *tally) {
    return is_named(tally) ? tally->entries > 0
                           : role_of(tally) == ROLE_UNKNOWN && tally->column->holds_entries;
}

static bool are_parallel_lists(const struct tally *a, const struct tally *b) {
    return a->column->path.in_list && b->column->path.in_list && is_named(a) && is_named(b);
}

// Whether the two describe the same things, so that only one of them can be the threat.
static bool compete(const struct tally *a, const struct tally *b) {
    if (are_parallel_lists(a, b)) {
        return role_of(a) != role_of(b);
    }
    return a->beside[b->column->field.column] || a->column->path.depth != b->column->path.depth ||
           !is_named(a) || !is_named(b);
}

static bool only_repeats(const struct tally *a, const struct tally *b) {
    size_t at_a = a->column->field.column, at_b = b->column->field.column;
    size_t ours = a->repeats[at_b], theirs = b->repeats[at_a];
    return is_most(ours, a->beside[at_b]) && (ours > theirs || (ours == theirs && a > b));
}

// As a tracker's own pages are, and a single brand.
static bool is_on_one_host(const struct tally *tally) {
    return tally->entries > 1 && !tally->has_many_hosts;
}

// "Domain" or "Link" may be the brand or the tracker, and the threats may stand beside it under a
// name that means nothing to us. So a plain name wins only where the values bear it out.
static bool has_better_name(const struct tally *a, const struct tally *b) {
    if (role_of(a) != ROLE_ADDRESS || !a->column->name[0]) {
        return role_of(a) > role_of(b);
    }
    // A file or a family, as in "setup.zip" and "win.emotet", only looks like a host.
    bool is_no_host = !b->urls && words_any(b->column->path.name, " malware payload sample ");
    return role_of(b) == ROLE_UNKNOWN &&
           (is_no_host || (a->paths && !b->urls && !b->paths) ||
            (is_on_one_host(b) && a->has_many_hosts) || b->column->path.in_list ||
            !is_most(b->entries, a->entries));
}

// In a feed of addresses, a host name that only some of them have is what the address resolves to.
static bool is_reverse_name(const struct tally *name, const struct tally *address) {
    size_t tenths = address < name ? 9 : 5;
    return address->addresses == address->entries && !name->addresses && !name->urls &&
           !name->paths && role_of(name) <= role_of(address) &&
           name->entries * 10 < address->entries * tenths;
}

static bool yields_to(const struct tally *a, const struct tally *b) {
    if (!compete(a, b) || are_parallel_lists(a, b) || only_repeats(b, a) || is_reverse_name(b, a)) {
        return false;
    }
    // The address that hosts a bad site hosts good ones too.
    bool is_hosting = a->addresses == a->entries && b->addresses < b->entries && is_named(b) &&
                      role_of(b) >= role_of(a);
    bool is_suspect = is_on_one_host(b) && a->has_many_hosts;
    return only_repeats(a, b) || is_reverse_name(a, b) ||
           (!is_suspect && (is_hosting || has_better_name(b, a)));
}

static enum use use_by_merit(const struct survey *survey, const struct tally *ours) {
    enum use use = is_candidate(ours) ? USE_ALWAYS : column_use_when_not_chosen(ours->column);
    for (const struct tally *other = survey->all; other < end_of(survey); other++) {
        if (other != ours && is_candidate(ours) && is_candidate(other) && yields_to(ours, other)) {
            if (!only_repeats(ours, other)) {
                return column_use_when_not_chosen(ours->column);
            }
            use = USE_IF_ALONE;
        }
    }
    return use;
}

// An allow file gives the columns that it calls allowed, or else all that it does not call threats.
static enum use use_for_good_sites(const struct survey *survey, const struct tally *ours) {
    bool is_wanted = ours->column->holds_entries;
    if (survey->columns->reading->purpose == FOR_ALLOWED_SITES && role_of(ours) != ROLE_ALLOWED) {
        is_wanted &= role_of_name(ours->column->path.name) != ROLE_THREAT &&
                     role_of_name(ours->column->path.parent) != ROLE_THREAT;
        for (const struct tally *other = survey->all; other < end_of(survey); other++) {
            is_wanted &= role_of(other) != ROLE_ALLOWED || !other->entries;
        }
    }
    return is_wanted ? USE_ALWAYS : ours->entries ? USE_REPORT : USE_NOT;
}

// Why the chosen columns may be the wrong ones, or NULL.
static const char *doubt_about_choice(const struct survey *survey) {
    for (const struct tally *a = survey->all; a < end_of(survey); a++) {
        for (const struct tally *b = survey->all; b < end_of(survey); b++) {
            if (is_chosen(a) && b > a && is_chosen(b) && compete(a, b)) {
                return "more than one column could hold the threats";
            }
            if (is_chosen(a) && !is_named(a) && is_named(b) && !b->entries &&
                b->column->path.number) {
                return "the column named for URLs holds none";
            }
            if (is_chosen(a) && role_of(a) != ROLE_THREAT && is_on_one_host(a) &&
                is_most(b->hashes, a->values)) {
                return "the links beside the hashes are all on one host, and may be a tracker's";
            }
        }
    }
    return NULL;
}

// Names the chosen columns, or if there are none, all that hold a URL or host.
static bool refuse(const struct survey *survey, const char *cause, bool has_chosen) {
    struct buffer names = {0};
    uint64_t line = 0;
    size_t count = 0;
    for (const struct tally *tally = survey->all; tally < end_of(survey); tally++) {
        if (tally->entries && (is_chosen(tally) || !has_chosen) && count++ < MAX_NAMED_IN_MESSAGE) {
            buffer_append_span(&names, names.length ? SPAN(", ") : SPAN(""));
            column_append_label(&names, span_of(tally->column->label));
            text_append_format(&names, " (%s)", tally->example);
            line = line ? line : tally->example_line;
        }
    }
    struct span list = names.length ? buffer_span(&names) : SPAN("none");
    reading_fail(survey->columns->reading, FEED_AMBIGUOUS, line,
                 "%s; choose with --column from: %.*s", cause, (int)list.length, list.data);
    buffer_free(&names);
    return false;
}

static bool is_stored(const struct survey *survey, const struct tally *tally) {
    return (tally->entries || !tally->values) &&
           plan_has(survey->columns->reading->stored_plan, "column", tally->column->label);
}

// The stored columns stand against a doubt, and a stored name also against another choice. Returns
// whether they did.
static bool follow_stored_plan(struct survey *survey, bool has_doubt) {
    bool overrules = false;
    for (const struct tally *tally = survey->all; tally < end_of(survey); tally++) {
        overrules |= is_stored(survey, tally) &&
                     (has_doubt || (tally->column->name[0] && !is_chosen(tally)));
    }
    for (const struct tally *tally = survey->all; tally < end_of(survey); tally++) {
        if (overrules && is_stored(survey, tally)) {
            tally->column->field.use = USE_ALWAYS;
        } else if (overrules && is_chosen(tally)) {
            tally->column->field.use = column_use_when_not_chosen(tally->column);
        }
    }
    return overrules;
}

bool column_choice_make(struct survey *survey, bool saw_all) {
    struct columns *columns = survey->columns;
    const struct reading *reading = columns->reading;
    for (size_t i = 0; i < columns->count; i++) {
        survey->all[i].column = &columns->all[i];
        columns->all[i].holds_entries = is_most(survey->all[i].entries, survey->all[i].values);
        columns->all[i].field.role = role_by_values(survey, &survey->all[i]);
    }
    for (const struct tally *tally = survey->all; tally < end_of(survey); tally++) {
        tally->column->field.use =
            reading->source->column           ? columns_use_of_late(columns, tally->column)
            : reading->purpose == FOR_THREATS ? use_by_merit(survey, tally)
                                              : use_for_good_sites(survey, tally);
    }
    // One that held only hashes or nothing in the sample is as good as unseen.
    for (const struct tally *tally = survey->all; tally < end_of(survey); tally++) {
        if (!tally->values && !saw_all) {
            tally->column->field.use = columns_use_of_late(columns, tally->column);
        }
    }
    columns->is_chosen = true;
    if (!reading->source->column && reading->purpose == FOR_THREATS) {
        const char *doubt = doubt_about_choice(survey);
        if (!follow_stored_plan(survey, doubt != NULL) && doubt) {
            return refuse(survey, doubt, true);
        }
    }
    return !saw_all || column_choice_check(survey);
}

bool column_choice_check(const struct survey *survey) {
    const struct columns *columns = survey->columns;
    const struct feed_source *source = columns->reading->source;
    bool has_chosen = false, has_entries = false, has_verdict = false;
    for (size_t i = 0; i <= columns->count; i++) {
        const struct field *field = &columns->all[i].field;
        has_chosen |= field->use == USE_ALWAYS;
        has_verdict |= field->may_clear;
        has_entries |= i < columns->count && survey->all[i].entries && field->role != ROLE_ALLOWED;
    }
    if (!has_chosen && source->column && columns->count) {
        char cause[2 * COLUMN_NAME_BYTES];
        snprintf(cause, sizeof cause, "there is no column \"%s\"", source->column);
        return refuse(survey, cause, false);
    }
    if (has_chosen && !has_verdict && strcmp(source->verdict_column, "none") != 0) {
        return reading_fail(columns->reading, FEED_AMBIGUOUS, 0,
                            "there is no column \"%s\"; give another --verdict-column, or none",
                            source->verdict_column);
    }
    return has_chosen || !has_entries || columns->reading->purpose != FOR_THREATS ||
           refuse(survey, "no column is clearly one of threats", false);
}
