#include "store/database.h"

#include <errno.h>
#include <sys/stat.h>

#define DATABASE_FILE "entries.mdb"

enum {
    SPARE_BYTES = 32 * 1024 * 1024
};

static MDB_val value_of(struct span text) {
    return (MDB_val){text.length, (void *)text.data};
}

static struct span span_of_value(MDB_val value) {
    return (struct span){value.mv_data, value.mv_size};
}

// Whether the call succeeded. Finding nothing is no error.
static bool note(struct database *database, int result) {
    if (result != MDB_NOTFOUND && !database->error) {
        database->error = result;
    }
    return result == MDB_SUCCESS;
}

bool database_check(const struct database *database, struct problem *problem) {
    return !database->error ||
           fail(problem, "cannot use %s: %s", database->path.text, mdb_strerror(database->error));
}

bool database_exists(const char *state_folder) {
    return file_exists(path_join(state_folder, DATABASE_FILE).text);
}

static void abandon(struct database *database) {
    if (database->transaction) {
        mdb_txn_abort(database->transaction);
        database->transaction = NULL;
    }
}

void database_restart(struct database *database, size_t extra) {
    abandon(database);
    struct stat status = {0};
    stat(database->path.text, &status);
    // Only address space. One transaction may copy every page once and split it.
    size_t size = ((size_t)status.st_size * 3 + extra + SPARE_BYTES) / SPARE_BYTES * SPARE_BYTES;
    if (database->environment && !database->error &&
        note(database, mdb_env_set_mapsize(database->environment, size))) {
        note(database,
             mdb_txn_begin(database->environment, NULL, database->is_writable ? 0 : MDB_RDONLY,
                           &database->transaction));
    }
}

static void open_tables(struct database *database) {
    static const char *const names[TABLE_COUNT] = {"entries", "feeds", "settings", "retired",
                                                   "decisions"};
    for (size_t i = 0; i < TABLE_COUNT && !database->error; i++) {
        note(database, mdb_dbi_open(database->transaction, names[i],
                                    database->is_writable ? MDB_CREATE : 0, &database->tables[i]));
    }
}

bool database_open(struct database *database, const char *state_folder, bool writable,
                   struct problem *problem) {
    *database =
        (struct database){.path = path_join(state_folder, DATABASE_FILE), .is_writable = writable};
    unsigned flags = MDB_NOSUBDIR | MDB_NOTLS | (writable ? 0 : MDB_RDONLY);
    if (note(database, mdb_env_create(&database->environment)) &&
        note(database, mdb_env_set_maxdbs(database->environment, TABLE_COUNT)) &&
        note(database, mdb_env_open(database->environment, database->path.text, flags, 0600))) {
        // A killed reader's slot would keep old pages from being reused.
        note(database, mdb_reader_check(database->environment, NULL));
    }
    database_restart(database, 0);
    open_tables(database);
    int64_t format = database_number(database, "format");
    if (format > STORE_FORMAT) {
        return fail(problem, "%s was written by a later release", database->path.text);
    }
    if (writable && !format) {
        database_set_number(database, "format", STORE_FORMAT);
    }
    // Tables become usable by other transactions once this one commits.
    return database_commit(database, problem);
}

void database_close(struct database *database) {
    abandon(database);
    if (database->environment) {
        mdb_env_close(database->environment);
        database->environment = NULL;
    }
}

bool database_commit(struct database *database, struct problem *problem) {
    if (!database->error) {
        note(database, mdb_txn_commit(database->transaction));
        database->transaction = NULL;
    }
    database_restart(database, 0);
    return database_check(database, problem);
}

struct span database_get(struct database *database, enum database_table table, struct span key) {
    MDB_val name = value_of(key);
    MDB_val value;
    bool found =
        !database->error && database->tables[table] &&
        note(database, mdb_get(database->transaction, database->tables[table], &name, &value));
    return found ? span_of_value(value) : SPAN("");
}

void database_put(struct database *database, enum database_table table, struct span key,
                  struct span value, bool is_last) {
    MDB_val name = value_of(key);
    MDB_val data = value_of(value);
    if (!database->error) {
        note(database, mdb_put(database->transaction, database->tables[table], &name, &data,
                               is_last ? MDB_APPEND : 0));
    }
}

void database_delete(struct database *database, enum database_table table, struct span key) {
    MDB_val name = value_of(key);
    if (!database->error) {
        note(database, mdb_del(database->transaction, database->tables[table], &name, NULL));
    }
}

void database_clear(struct database *database, enum database_table table) {
    if (!database->error) {
        note(database, mdb_drop(database->transaction, database->tables[table], 0));
    }
}

bool database_find(struct database *database, const struct entry *entry, struct record *record) {
    struct buffer key = {0};
    record_key_of(entry, &key);
    struct record_scan scan = scan_begin(database, false);
    bool found = note(database, key.failed ? ENOMEM : MDB_SUCCESS) &&
                 scan_seek(&scan, buffer_span(&key), record) &&
                 span_equals(record->key, buffer_span(&key));
    scan_end(&scan);
    buffer_free(&key);
    return found;
}

struct span database_text(struct database *database, const char *name) {
    return database_get(database, TABLE_SETTINGS, span_of(name));
}

void database_set_text(struct database *database, const char *name, struct span text) {
    if (!span_equals(database_text(database, name), text)) {
        database_put(database, TABLE_SETTINGS, span_of(name), text, false);
    }
}

int64_t database_number(struct database *database, const char *name) {
    struct span value = database_text(database, name);
    return value.length == sizeof(int64_t) ? (int64_t)load_u64(value.data) : 0;
}

void database_set_number(struct database *database, const char *name, int64_t number) {
    database_set_text(database, name, (struct span){(const char *)&number, sizeof number});
}

static struct row_scan open_cursor(struct database *database, enum database_table table,
                                   bool as_committed) {
    struct row_scan rows = {.database = database};
    if (database->error || !database->tables[table]) {
        return rows;
    }
    // A reader's own transaction is a committed state already.
    bool needs_own = as_committed && database->is_writable;
    if (!needs_own || note(database, mdb_txn_begin(database->environment, NULL, MDB_RDONLY,
                                                   &rows.own_transaction))) {
        note(database, mdb_cursor_open(needs_own ? rows.own_transaction : database->transaction,
                                       database->tables[table], &rows.cursor));
    }
    return rows;
}

static bool move_cursor(struct row_scan *rows, MDB_cursor_op move, struct span *key,
                        struct span *value) {
    MDB_val name = value_of(*key);
    MDB_val data;
    if (!rows->cursor || rows->database->error ||
        !note(rows->database, mdb_cursor_get(rows->cursor, &name, &data, move))) {
        return false;
    }
    // LMDB fills a page from its end, so the rows that follow mostly lie below this one.
    __builtin_prefetch((const char *)name.mv_data - 512);
    *key = span_of_value(name);
    *value = span_of_value(data);
    return true;
}

struct row_scan row_scan_begin(struct database *database, enum database_table table) {
    return open_cursor(database, table, false);
}

bool row_scan_next(struct row_scan *rows, struct span *key, struct span *value) {
    *key = SPAN("");
    return move_cursor(rows, MDB_NEXT, key, value);
}

void row_scan_end(struct row_scan *rows) {
    if (rows->cursor) {
        mdb_cursor_close(rows->cursor);
    }
    if (rows->own_transaction) {
        mdb_txn_abort(rows->own_transaction);
    }
}

struct record_scan scan_begin(struct database *database, bool as_committed) {
    return (struct record_scan){.rows = open_cursor(database, TABLE_ENTRIES, as_committed)};
}

static bool scan_move(struct record_scan *scan, MDB_cursor_op move, struct span key,
                      struct record *record) {
    return move_cursor(&scan->rows, move, &key, &scan->value) &&
           (record_decode(key, scan->value, record) || note(scan->rows.database, MDB_CORRUPTED));
}

bool scan_next(struct record_scan *scan, struct record *record) {
    return scan_move(scan, MDB_NEXT, SPAN(""), record);
}

bool scan_seek(struct record_scan *scan, struct span key, struct record *record) {
    return scan_move(scan, key.length ? MDB_SET_RANGE : MDB_FIRST, key, record);
}

void scan_end(struct record_scan *scan) {
    row_scan_end(&scan->rows);
}
