// The answer to a check, as output and as an exit status.
#pragma once

#include "check/list_set.h"
#include "native/text/json.h"

// Text that neither a terminal nor a spreadsheet acts on.
void append_cell(struct buffer *out, struct span text);
// The same after a tab.
void append_next_cell(struct buffer *out, struct span text);

// A line of `check`.
void answer_append_columns(struct buffer *out, struct span url, const struct answer *answer);
// The members of a result, as the package gives them.
void answer_write_members(struct json *json, struct span url, const struct answer *answer);

int status_after(int status, enum verdict verdict);
