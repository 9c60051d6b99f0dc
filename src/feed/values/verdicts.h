// Words by which a feed says that something is a threat, or is none.
#pragma once

#include "feed/base/reading.h"

// A label such as "benign" or "not phishing".
bool verdict_is_harmless(struct span label);

// A label such as "malicious" or "phishing".
bool verdict_is_bad(struct span label);

// The one remark that clears a row wherever it stands.
bool verdict_is_false_positive(struct span text);

enum section {
    SECTION_OTHER,
    SECTION_REFERENCES,
    SECTION_ALLOWED,
    SECTION_BLOCKED,
};

// What follows a heading that says "References", "Whitelist" or "Blocklist", and nothing more.
enum section section_under(struct span heading);

// Why the section is not what the file is read for, or NULL.
const char *section_reason_to_skip(enum section section, enum purpose purpose);
