// Dates as feeds and spreadsheets write them.
#pragma once

#include "core/bytes.h"

// Whether `text` is a date. `seconds` counts from 1970, and is 0 when day and month could be
// either way round, as in 03/04/2026. A time without a zone is taken as UTC.
bool date_parse(struct span text, int64_t *seconds);
