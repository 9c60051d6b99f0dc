// Decides which parts of a line or cell are listed, and reports the others.
#pragma once

#include "feed/base/reading.h"

enum text_unit {
    UNIT_LINE_OF_ONE,  // a second URL or host may be a brand, and is listed only if it is defanged
    UNIT_LINE_OF_MANY, // each is listed
    UNIT_CELL,         // likewise, and a blank is more likely to be part of a URL
};

// Adds the URLs and hosts in `item.text`, or the text itself when it holds none.
bool indicators_add(struct reading *reading, struct feed_item item, enum text_unit unit);

// Adds the defanged names in running text, whatever is around them, and reports its other links.
bool indicators_add_defanged(struct reading *reading, struct feed_item item);

bool indicators_has_defanged(struct reading *reading, struct span text);
