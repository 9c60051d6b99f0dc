// Streams JSON or JSON Lines, through yajl, as records.
//
// A record is a document, a member of an array, or an object under a key such as "1042". It takes
// in the plain values of the objects and arrays within it, so that all of
//     {"url": "…", "tags": ["elf"], "threat": {"type": "malware"}}
// is one record of three fields.
#pragma once

#include "feed/formats/input.h"
#include "feed/guess/columns.h"

typedef bool (*feed_row_function)(void *context, const struct feed_row *record);

// With `may_be_cut` the input is a sample, and whatever is open at its end is handed over as it is.
bool json_read_records(struct input *input, struct columns *columns, bool may_be_cut,
                       feed_row_function visit, void *context);
