// A row of a table or an object in JSON: fields, some of which say what kind of threat the others
// are, since when, or that they are none.
#pragma once

#include "feed/guess/roles.h"
#include "feed/reading.h"

enum use {
    USE_NOT,
    USE_ALWAYS,
    USE_IF_ALONE, // a URL's host, which is listed only in a record without the URL
    USE_REPORT,   // a list that is passed over, and reported as skipped
};

struct field {
    struct span name, value;
    uint64_t line;
    size_t column; // its index in the survey
    enum role role;
    enum use use;
    unsigned date_orders; // that its column shows
    bool holds_entries;   // its column mostly does
    bool in_list;         // a member of a JSON array
    bool is_nested;       // belongs to an object within the record
};

struct feed_row {
    const struct field *fields;
    size_t count;
    size_t first_new; // a record with a long list comes in parts; fields before this come again
    struct span key;  // in JSON, the name that it stands under
    bool is_aside;    // in JSON, it lies under a reference, an allow-list or the like
};

// The record's own field of that lower-case name, or NULL.
const struct field *feed_row_field(const struct feed_row *record, const char *name);
// Likewise its value, or an empty one.
struct span feed_row_value(const struct feed_row *record, const char *name);

// Adds `text`, which is in `field`, with the record's category and date; or reports why not.
bool feed_row_add(struct reading *reading, const struct feed_row *record, const struct field *field,
                  struct span text);

// Adds the fields that are in use.
bool feed_row_read(struct reading *reading, const struct feed_row *record);
