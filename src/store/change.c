#include "store/change.h"

#include "store/fields.h"

void change_put(struct change *change, enum database_table table, struct span key,
                struct span value) {
    buffer_append_byte(&change->rows, (char)table);
    field_append(&change->rows, key);
    field_append(&change->rows, value);
}

void change_write_rows(const struct change *change, struct database *database) {
    for (struct span rest = buffer_span(&change->rows); rest.length;) {
        enum database_table table = (enum database_table)rest.data[0];
        rest = span_from(rest, 1);
        struct span key = field_take(&rest);
        struct span value = field_take(&rest);
        if (value.length) {
            database_put(database, table, key, value, false);
        } else {
            database_delete(database, table, key);
        }
    }
}

void change_free(struct change *change) {
    claims_free(&change->claims);
    buffer_free(&change->rows);
}
