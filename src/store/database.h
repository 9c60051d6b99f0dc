// The LMDB store in LIST/state, as one transaction. The first error sticks, and makes every later
// call do nothing, so callers look at `database_check` or `database_commit` alone.
#pragma once

#include "native/system/files.h"
#include "store/record.h"

#include <lmdb.h>

enum {
    STORE_FORMAT = 2
};

enum database_table {
    TABLE_ENTRIES,   // record.h
    TABLE_FEEDS,     // feed_table.h
    TABLE_SETTINGS,  // by name
    TABLE_RETIRED,   // when each file of public/ was replaced
    TABLE_DECISIONS, // decisions.h
    TABLE_COUNT,
};

struct database {
    struct path path;
    MDB_env *environment;
    MDB_txn *transaction;
    MDB_dbi tables[TABLE_COUNT]; // 0 for one that a read-only store lacks, which reads as empty
    bool is_writable;
    int error;
};

bool database_exists(const char *state_folder);

// Opens it, making it when writable, and begins a transaction. Close it whatever the result.
// A zeroed `struct database` reads as an empty store.
bool database_open(struct database *database, const char *state_folder, bool writable,
                   struct problem *problem);
void database_close(struct database *database);

// Drops what is not committed and begins again, with room for `extra` more bytes.
void database_restart(struct database *database, size_t extra);
bool database_commit(struct database *database, struct problem *problem);
bool database_check(const struct database *database, struct problem *problem);

// Empty when absent. Valid until the next write.
struct span database_get(struct database *database, enum database_table table, struct span key);
// `is_last` promises that the key sorts after all others, which is faster.
void database_put(struct database *database, enum database_table table, struct span key,
                  struct span value, bool is_last);
void database_delete(struct database *database, enum database_table table, struct span key);
void database_clear(struct database *database, enum database_table table);

// The entry's record, if it is stored, listed or not.
bool database_find(struct database *database, const struct entry *entry, struct record *record);

// Settings. An absent number is 0.
struct span database_text(struct database *database, const char *name);
void database_set_text(struct database *database, const char *name, struct span text);
int64_t database_number(struct database *database, const char *name);
void database_set_number(struct database *database, const char *name, int64_t number);

// The rows of a table in key order.
struct row_scan {
    struct database *database;
    MDB_txn *own_transaction;
    MDB_cursor *cursor;
};

struct row_scan row_scan_begin(struct database *database, enum database_table table);
bool row_scan_next(struct row_scan *rows, struct span *key, struct span *value);
void row_scan_end(struct row_scan *rows);

// The entries in key order.
struct record_scan {
    struct row_scan rows;
    struct span value; // the current record as stored
};

// With `as_committed` it sees none of this transaction's writes, which may then go on meanwhile.
struct record_scan scan_begin(struct database *database, bool as_committed);
bool scan_next(struct record_scan *scan, struct record *record);
// Moves to the first record at or after `key`.
bool scan_seek(struct record_scan *scan, struct span key, struct record *record);
void scan_end(struct record_scan *scan);
