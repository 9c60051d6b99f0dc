// Streams JSON or JSON Lines, through yajl, as rows.
//
// A row is a document, a member of an array, or an object under a key such as "1042". It takes
// in the plain values of the objects and arrays within it, so that all of
//     {"url": "…", "tags": ["elf"], "threat": {"type": "malware"}}
// is one row of three fields.
#pragma once

#include "feed/base/input.h"
#include "feed/formats/columns.h"

// With `may_be_cut` the input is a sample, and whatever is open at its end is handed over as it is.
bool json_rows_read(struct input *input, struct columns *columns, bool may_be_cut,
                    feed_row_function visit, void *context);
