// Decides which columns of a table, or fields in JSON, hold the threats. Beside them stand the
// attacked brand and the tracker's own pages, so a doubt ends in a refusal and never in a guess.
//
// The records of a sample are surveyed, a choice is made, and then all records are read.
#pragma once

#include "feed/values/row.h"

enum {
    MAX_COLUMNS = 256
};

// Where a field stands.
struct place {
    struct span name;   // empty in a table without a header
    struct span parent; // in JSON, the name that its object stands under
    size_t number;      // in a table or an array, counted from 1
    size_t depth;       // in JSON, the number of records around it
    enum role setting;  // in JSON, the role of a reference, allow-list or label that it lies under
    bool in_list;
};

struct columns;

// NULL when memory runs out. Release it with free.
struct columns *columns_new(struct reading *reading);

// A field at `place`, with all but its value and line filled in.
struct field columns_field(struct columns *columns, const struct place *place);

void columns_survey(struct columns *columns, const struct feed_row *record);

// `saw_all` is false when columns may yet appear after the sample.
bool columns_choose(struct columns *columns, bool saw_all);

// After the last record: refuses if the columns that appeared late left a doubt.
bool columns_finish(struct columns *columns);
