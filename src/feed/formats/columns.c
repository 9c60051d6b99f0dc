#include "feed/formats/columns.h"

#include "feed/values/cell.h"
#include "feed/values/words.h"

#include <stdio.h>
#include <stdlib.h>

struct columns *columns_new(struct reading *reading) {
    struct columns *columns = calloc(1, sizeof *columns);
    if (columns) {
        columns->reading = reading;
    }
    return columns;
}

bool column_is_asked_for(const struct column *column, const char *option) {
    char number[24], path[2 * COLUMN_NAME_BYTES];
    snprintf(number, sizeof number, "%zu", column->path.number);
    snprintf(path, sizeof path, "%s.%s", column->parent, column->name);
    // A bare "url" does not mean the one under "references".
    struct span name = span_of(column->path.setting ? path : column->name);
    for (struct span rest = span_of(option); rest.length;) {
        struct span wanted = span_trim(span_take(&rest, ','));
        if (wanted.length &&
            (cell_is_same_name(wanted, name) || cell_is_same_name(wanted, span_of(path)) ||
             (column->path.number && span_equals(wanted, span_of(number))))) {
            return true;
        }
    }
    return cell_is_same_name(span_of(option), name);
}

bool column_is_named(const struct column *column) {
    return column->field.role == ROLE_ADDRESS || column->field.role == ROLE_THREAT;
}

bool column_is_verdict(const struct column *column) {
    enum role role = column->field.role;
    return column->field.may_clear && !column->path.in_list && !column->path.setting &&
           (role == ROLE_LABEL || role == ROLE_ALLOWED || role == ROLE_ENABLED ||
            role == ROLE_EXPIRY);
}

enum use column_use_when_not_chosen(const struct column *column) {
    return column->path.in_list && column->path.depth <= 1 ? USE_REPORT : USE_NOT;
}

static struct span shortened(struct span name) {
    return span_first(name, name.length < COLUMN_NAME_BYTES ? name.length : COLUMN_NAME_BYTES - 1);
}

// Whether the two differ at most in their parent.
static bool is_like(const struct column_path *a, const struct column_path *b) {
    return a->number == b->number && a->depth == b->depth && a->in_list == b->in_list &&
           a->setting == b->setting && span_equals(a->name, shortened(b->name));
}

enum use columns_use_of_late(const struct columns *columns, const struct column *column) {
    const struct reading *reading = columns->reading;
    const struct column_path *path = &column->path;
    if (reading->source->column) {
        return column_is_asked_for(column, reading->source->column) ? USE_ALWAYS : USE_NOT;
    }
    if (reading->purpose == FOR_ALLOWED_SITES) {
        return column->field.role == ROLE_ALLOWED ? USE_ALWAYS : column_use_when_not_chosen(column);
    }
    bool only_lists_chosen = true, any_chosen = false, is_beside_chosen = false;
    for (const struct column *other = columns->all; other < columns->all + columns->count;
         other++) {
        if (other->field.use == USE_ALWAYS) {
            if (is_like(&other->path, path)) {
                return USE_ALWAYS;
            }
            any_chosen = true;
            only_lists_chosen &= other->path.in_list;
            is_beside_chosen |= other->path.depth == path->depth && !other->path.in_list;
        }
    }
    if (column_is_named(column) && (path->in_list ? only_lists_chosen : !any_chosen)) {
        return USE_ALWAYS;
    }
    return column_is_named(column) && is_beside_chosen ? USE_IF_ALONE
                                                       : column_use_when_not_chosen(column);
}

static enum role role_at(const struct column_path *path) {
    enum role role = path->setting ? path->setting : role_of_name(path->name);
    bool is_threat_list = role == ROLE_UNKNOWN && path->in_list && words_category(path->name);
    return is_threat_list ? ROLE_THREAT : role;
}

static void write_label(const struct columns *columns, struct column *column) {
    bool is_unique = column->name[0] != '\0';
    for (const struct column *other = columns->all; other < column; other++) {
        is_unique &= !cell_is_same_name(other->path.name, column->path.name);
    }
    if (column->path.number && !is_unique) {
        snprintf(column->label, sizeof column->label, "%zu", column->path.number);
        return;
    }
    char label[COLUMN_LABEL_BYTES];
    int length = snprintf(label, sizeof label, "\"%s%s%s\"", column->parent,
                          column->parent[0] ? "." : "", column->name);
    for (int i = 0; i <= length; i++) {
        bool is_unsafe = i > 0 && i < length - 1 && (label[i] == '"' || (uint8_t)label[i] < ' ');
        column->label[i] = is_unsafe ? ' ' : label[i];
    }
}

static struct span copy_name(char copy[COLUMN_NAME_BYTES], struct span name) {
    name = shortened(name);
    memcpy(copy, name.data, name.length);
    copy[name.length] = '\0';
    return (struct span){copy, name.length};
}

static const struct column *add_column(struct columns *columns, const struct column_path *path) {
    struct column *column = &columns->all[columns->count];
    column->path = *path;
    column->path.name = copy_name(column->name, path->name);
    column->path.parent = copy_name(column->parent, path->parent);
    column->field = (struct field){column->path.name,
                                   SPAN(""),
                                   .column = columns->count,
                                   .role = role_at(&column->path),
                                   .category = words_category(column->path.name),
                                   .may_clear = true,
                                   .in_list = path->in_list};
    const char *verdict = columns->reading->source->verdict_column;
    if (verdict) {
        column->field.may_clear = column_is_asked_for(column, verdict);
        if (column->field.may_clear && !column_is_verdict(column) &&
            column->field.role != ROLE_THREAT) {
            column->field.role = ROLE_LABEL;
        }
    }
    column->field.use = columns->is_chosen ? columns_use_of_late(columns, column) : USE_NOT;
    if (columns->count < MAX_COLUMNS) {
        write_label(columns, column);
        columns->count++;
    }
    return column;
}

const struct column *columns_at(struct columns *columns, const struct column_path *path) {
    // Fields come in the same order in every row, so the search starts where the last ended.
    for (size_t tried = 0, i = columns->last_found; tried < columns->count; tried++, i++) {
        i = i < columns->count ? i : 0;
        const struct column_path *known = &columns->all[i].path;
        if (is_like(known, path) && span_equals(known->parent, shortened(path->parent))) {
            columns->last_found = i;
            return &columns->all[i];
        }
    }
    return add_column(columns, path);
}

void column_append_label(struct buffer *out, struct span label) {
    if (ascii_is_digit(label.data[0])) {
        buffer_append_span(out, SPAN("column "));
    }
    buffer_append_span(out, span_equals(label, SPAN("\"\"")) ? SPAN("the list") : label);
}
