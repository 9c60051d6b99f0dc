#include "feed/formats/plan.h"

#include "feed/values/cell.h"

#include <stdio.h>

enum {
    CLAUSE_BYTES = COLUMN_LABEL_BYTES + sizeof "separator "
};

const char *format_name(enum format format) {
    static const char *const names[FORMAT_COUNT] = {"lines",   "hosts", "adblock", "dnsmasq",
                                                    "unbound", "rpz",   "report",  "csv",
                                                    "tsv",     "json",  "stix",    "misp"};
    return names[format];
}

bool format_from_name(const char *name, enum format *format) {
    for (enum format candidate = 0; candidate < FORMAT_COUNT; candidate++) {
        if (span_equals_any_case(span_of(name), span_of(format_name(candidate)))) {
            *format = candidate;
            return true;
        }
    }
    return false;
}

bool separator_from_name(const char *name, char *separator) {
    if (strcmp(name, "tab") == 0 || strcmp(name, "blank") == 0) {
        *separator = name[0] == 't' ? '\t' : ' ';
        return true;
    }
    *separator = name[0];
    return strlen(name) == 1 && name[0] != '"' && name[0] != '\n';
}

struct quoted {
    char text[sizeof((struct plan *)0)->sinkhole + 2];
};

static struct quoted quoted(struct span text) {
    struct quoted result;
    snprintf(result.text, sizeof result.text, "\"%.*s\"", (int)text.length, text.data);
    return result;
}

static struct quoted separator_value(char separator) {
    if (separator == '\t' || separator == ' ') {
        return separator == '\t' ? (struct quoted){"tab"} : (struct quoted){"blank"};
    }
    return quoted((struct span){&separator, 1});
}

bool plan_next_value(struct span *text, const char *name, struct span *value) {
    while (text->length) {
        size_t length = 0;
        for (bool in_quotes = false;
             length < text->length && (in_quotes || text->data[length] != ','); length++) {
            in_quotes ^= text->data[length] == '"';
        }
        *value = span_trim(span_first(*text, length));
        *text = span_from(*text, length < text->length ? length + 1 : length);
        if (span_equals(span_take(value, ' '), span_of(name))) {
            return true;
        }
    }
    return false;
}

static bool has_clause(struct span text, const char *name, const char *value) {
    for (struct span found; plan_next_value(&text, name, &found);) {
        if (cell_is_same_name(found, span_of(value))) {
            return true;
        }
    }
    return false;
}

bool plan_has(const char *text, const char *name, const char *value) {
    return has_clause(span_of(text), name, value);
}

bool plan_has_separator(const char *text, char separator) {
    return plan_has(text, "separator", separator_value(separator).text);
}

bool plan_has_sinkhole(const char *text, struct span address) {
    return plan_has(text, "sinkhole", quoted(address).text);
}

static void add_clause(struct buffer *text, const char *name, const char *value) {
    char clause[CLAUSE_BYTES];
    snprintf(clause, sizeof clause, "%s%s%s%s", text->length ? ", " : "", name, value[0] ? " " : "",
             value);
    if (text->length + strlen(clause) < FEED_PLAN_BYTES &&
        !has_clause(buffer_span(text), name, value)) {
        buffer_append_span(text, span_of(clause));
    }
}

static void describe_columns(const struct columns *columns, struct buffer *text) {
    const struct column *end = columns->all + columns->count;
    for (const struct column *column = columns->all; column < end; column++) {
        if (column->field.use == USE_ALWAYS) {
            add_clause(text, "column", column->label);
        }
    }
    for (const struct column *column = columns->all; column < end; column++) {
        if (column_is_verdict(column)) {
            add_clause(text, "verdict", column->label);
        }
    }
}

void plan_describe(const struct plan *plan, struct buffer *text) {
    add_clause(text, format_name(plan->format), "");
    if (plan->has_bullets) {
        add_clause(text, "bullets", "");
    }
    if (plan->sinkhole[0]) {
        add_clause(text, "sinkhole", quoted(span_of(plan->sinkhole)).text);
    }
    if (plan->separator) {
        add_clause(text, "separator", separator_value(plan->separator).text);
    }
    if (plan->separator || plan->format == FORMAT_JSON) {
        describe_columns(plan->columns, text);
    }
}
