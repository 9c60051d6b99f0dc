// Decides which parts of a line or cell are listed, and reports the others.
#pragma once

#include "feed/reading.h"

// Adds each URL or host in `item.text`, or the text itself when it holds none.
bool indicators_add(struct reading *reading, struct feed_item item);

// The same for a line in a list of one a line, where a second may be a brand or a reference. It is
// added only if it is defanged.
bool indicators_add_first(struct reading *reading, struct feed_item item);
