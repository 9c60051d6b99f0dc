// The columns of a table or the fields of JSON, and what is done with each.
#pragma once

#include "feed/values/row.h"

enum {
    MAX_COLUMNS = 256,
    COLUMN_NAME_BYTES = 64,
    COLUMN_LABEL_BYTES = 2 * COLUMN_NAME_BYTES + sizeof "\".\"",
};

// Where a field stands.
struct column_path {
    struct span name;   // empty in a table without a header
    struct span parent; // in JSON, the name that its object stands under
    size_t number;      // in a table or an array, counted from 1
    size_t depth;       // in JSON, the number of rows around it
    enum role setting;  // in JSON, the role of a reference, allow-list or label that it lies under
    bool in_list;
};

struct column {
    char name[COLUMN_NAME_BYTES], parent[COLUMN_NAME_BYTES];
    struct column_path path;        // points at the two above
    char label[COLUMN_LABEL_BYTES]; // in a plan: `"page.url"`, or `4` where no name tells it apart
    struct field field;             // what its fields have in common
    bool holds_entries;             // mostly
};

struct columns {
    struct reading *reading;
    size_t count, last_found;
    bool is_chosen;                     // a column that appears from now on gets its use at once
    struct column all[MAX_COLUMNS + 1]; // the last stands in for each that does not fit
};

// NULL when memory runs out. Release it with free.
struct columns *columns_new(struct reading *reading);

// Finds or adds.
const struct column *columns_at(struct columns *columns, const struct column_path *path);

// Whether an option such as --column names it, alone or among others after commas.
bool column_is_asked_for(const struct column *column, const char *option);
// Whether its name says that it holds URLs or hosts.
bool column_is_named(const struct column *column);
// Whether it is one of those that say if a row is a threat.
bool column_is_verdict(const struct column *column);

enum use column_use_when_not_chosen(const struct column *column);
// For a column of which the sample showed nothing: by its name, and its likeness to those chosen.
enum use columns_use_of_late(const struct columns *columns, const struct column *column);

// The label as messages give it: `"page.url"`, `column 4` or `the list`.
void column_append_label(struct buffer *out, struct span label);
