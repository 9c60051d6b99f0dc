// What the name of a column or field says that it holds.
#pragma once

#include "core/base/bytes.h"

enum role {
    // These three may hold the threats, and are ordered by how surely they do.
    ROLE_UNKNOWN,
    ROLE_ADDRESS, // url, domain
    ROLE_THREAT,  // ioc, phishing_url, blacklist

    ROLE_ALLOWED, // whitelist, revoked
    ROLE_CONTEXT, // reference, brand, reporter: often URLs, but good ones
    ROLE_TYPE,    // "url" or "sha256"
    ROLE_LABEL,   // tags, status
    ROLE_DATE,
    ROLE_EXPIRY,
    ROLE_ENABLED, // to_ids
};

enum role role_of_name(struct span name);

// Whether the name has only words such as "URL" and "domain name", as a title would not.
bool role_is_plain_address(struct span name);

// Whether the name is as plain as "Verdict" or "Date removed", and not that of another party's
// opinion or deed, such as "Safe Browsing" or "Proxy action".
bool role_is_own_decision(struct span name);

enum indicator_type {
    INDICATOR_UNKNOWN,
    INDICATOR_WEB,
    INDICATOR_OTHER, // a hash, a file name, an e-mail address
};

// What a value in a ROLE_TYPE column stands for.
enum indicator_type indicator_type_of(struct span value);
