// A row of a table or an object in JSON: fields, some of which say what kind of threat the others
// are, since when, or that they are none.
#pragma once

#include "feed/base/reading.h"
#include "feed/values/roles.h"
#include "feed/values/tlp.h"

enum use {
    USE_NOT,
    USE_ALWAYS,
    USE_IF_ALONE, // a URL's host, which is listed only in a row without the URL
    USE_REPORT,   // a list that is passed over, and reported as skipped
};

struct field {
    struct span name, value;
    uint64_t line;
    size_t column; // its index among the columns
    enum role role;
    enum use use;
    enum category category; // that its name speaks of
    unsigned date_orders;   // that its column shows
    bool may_clear;         // what it says can keep the row from being listed
    bool in_list;           // a member of a JSON array
    bool is_nested;         // belongs to an object within the row
};

struct feed_row {
    const struct field *fields;
    size_t count;
    // The rest is for JSON.
    size_t first_new; // a row with a long list comes in parts; fields before this come again
    bool is_part;     // more of it follows
    struct span key;  // the name that it stands under
    bool is_aside;    // it lies under a reference, an allow-list or the like
    size_t depth;     // 1 for a document, 2 for a row within it
    uint64_t number;  // counts rows as they open, so those within it have higher numbers
};

typedef bool (*feed_row_function)(void *context, const struct feed_row *row);

// The row's own field of that lower-case name, or NULL.
const struct field *feed_row_field(const struct feed_row *row, const char *name);
// Likewise its value, or an empty one.
struct span feed_row_value(const struct feed_row *row, const char *name);

// What a row says about its URLs and hosts.
struct row_facts {
    enum category category;
    int64_t seen_at;
    enum tlp tlp;
    const char *reason_to_skip;
    bool is_other_type; // a hash, a file name
    bool is_called_bad;
    bool is_action; // the row is one of a log in which entries are blocked and unblocked
};

struct row_facts feed_row_facts(struct reading *reading, const struct feed_row *row);

// Adds `text` with a row's category and date, or reports why not.
bool feed_row_add(struct reading *reading, const struct row_facts *facts, uint64_t line,
                  struct span text);

// Adds the fields that are in use.
bool feed_row_read(struct reading *reading, const struct feed_row *row);
