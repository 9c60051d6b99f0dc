#include "store/database.h"

#include <sys/stat.h>

#define DATABASE_FILE "entries.mdb"

enum {
    STORE_FORMAT = 1,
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
    (void)(!database->error && note(database, mdb_env_set_mapsize(database->environment, size)) &&
           note(database,
                mdb_txn_begin(database->environment, NULL, database->is_writable ? 0 : MDB_RDONLY,
                              &database->transaction)));
}

static void open_tables(struct database *database) {
    static const char *const names[TABLE_COUNT] = {"entries", "feeds", "settings", "retired"};
    for (size_t i = 0; i < TABLE_COUNT && !database->error; i++) {
        database->error =
            mdb_dbi_open(database->transaction, names[i], database->is_writable ? MDB_CREATE : 0,
                         &database->tables[i]);
    }
}

bool database_open(struct database *database, const char *state_folder, bool writable,
                   struct problem *problem) {
    *database =
        (struct database){.path = path_join(state_folder, DATABASE_FILE), .is_writable = writable};
    unsigned flags = MDB_NOSUBDIR | MDB_NOTLS | (writable ? 0 : MDB_RDONLY);
    (void)(note(database, mdb_env_create(&database->environment)) &&
           note(database, mdb_env_set_maxdbs(database->environment, TABLE_COUNT)) &&
           note(database, mdb_env_open(database->environment, database->path.text, flags, 0600)) &&
           // A killed reader's slot would keep old pages from being reused.
           note(database, mdb_reader_check(database->environment, NULL)));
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
        !database->error &&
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

struct record_scan scan_begin(struct database *database, bool as_committed) {
    struct record_scan scan = {.database = database};
    if (as_committed && !database->error) {
        note(database,
             mdb_txn_begin(database->environment, NULL, MDB_RDONLY, &scan.own_transaction));
    }
    if (!database->error) {
        note(database, mdb_cursor_open(as_committed ? scan.own_transaction : database->transaction,
                                       database->tables[TABLE_ENTRIES], &scan.cursor));
    }
    return scan;
}

static bool scan_move(struct record_scan *scan, MDB_val key, MDB_cursor_op move,
                      struct record *record) {
    MDB_val value;
    if (scan->database->error ||
        !note(scan->database, mdb_cursor_get(scan->cursor, &key, &value, move))) {
        return false;
    }
    scan->value = span_of_value(value);
    return record_decode(span_of_value(key), scan->value, record) ||
           note(scan->database, MDB_CORRUPTED);
}

bool scan_next(struct record_scan *scan, struct record *record) {
    return scan_move(scan, (MDB_val){0}, MDB_NEXT, record);
}

bool scan_seek(struct record_scan *scan, struct span key, struct record *record) {
    return scan_move(scan, value_of(key), MDB_SET_RANGE, record);
}

void scan_end(struct record_scan *scan) {
    if (scan->cursor) {
        mdb_cursor_close(scan->cursor);
    }
    if (scan->own_transaction) {
        mdb_txn_abort(scan->own_transaction);
    }
}
