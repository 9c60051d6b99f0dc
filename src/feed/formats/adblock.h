// Adblock filter lists. Only a rule that blocks a page wherever it is opened names a threat.
#pragma once

#include "feed/base/reading.h"

// Whether the line can only be an adblock rule, whatever list it stands in.
bool adblock_is_rule(struct span line);

bool adblock_read_rule(struct reading *reading, uint64_t line, struct span rule);
