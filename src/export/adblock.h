// An entry as a rule for uBlock Origin and its like.
#pragma once

#include "export/syntaxes.h"

void adblock_append_rule(struct buffer *out, const struct rule *rule);
