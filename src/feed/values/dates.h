// Dates as feeds and spreadsheets write them.
#pragma once

#include "core/base/bytes.h"

enum {
    DAY_SECONDS = 86400
};

// Whether `text` is a date. `seconds` counts from 1970, and is 0 when day and month could be
// either way round, as in 03/04/2026. A time without a zone is taken as UTC.
bool date_parse(struct span text, int64_t *seconds);

// Bits, so that a column can gather those that its dates show.
enum date_order {
    DATE_DAY_FIRST = 1,
    DATE_MONTH_FIRST = 2,
};

// The order that a date such as 14/03/2026 shows, or 0.
unsigned date_order_of(struct span text);

// As date_parse, in a column known to hold dates in these orders. There a spreadsheet's day number
// counts too.
bool date_parse_in_column(struct span text, unsigned orders, int64_t *seconds);
