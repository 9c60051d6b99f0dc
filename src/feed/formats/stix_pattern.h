// The URLs, hosts and addresses that a STIX 2 pattern matches whatever else is the case.
#pragma once

#include "core/base/buffer.h"

// Appends each to `sites`, ending in a line break. Of comparisons joined by AND only the narrowest
// count: a URL and not its host, and no site at all beside a file or a process.
void stix_pattern_find_sites(struct span pattern, struct buffer *sites);
