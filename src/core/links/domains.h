// Whether a name ends in a real or reserved top-level domain.
#pragma once

#include "core/base/bytes.h"

// `domains` is the text of filters/top-level-domains.txt: one a line, in byte order. The host may
// be in any letter case, and in Unicode or Punycode.
bool top_level_domain_exists(struct span domains, struct span host);
