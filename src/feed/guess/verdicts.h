// Words by which a feed says that something is a threat, or is none.
#pragma once

#include "core/base/bytes.h"

// A label such as "benign" or "not phishing".
bool verdict_is_harmless(struct span label);

// A label such as "malicious" or "phishing".
bool verdict_is_bad(struct span label);

// The one remark that clears a record wherever it stands.
bool verdict_is_false_positive(struct span text);

// A heading such as "Whitelist" or "References", and nothing more.
bool verdict_heads_good_sites(struct span heading);
