#pragma once

#include "core/base/bytes.h"

// Stored in lists and buckets. Where feeds disagree about an entry, the highest wins.
enum category {
    CATEGORY_OTHER,
    CATEGORY_SCAM,
    CATEGORY_PHISHING,
    CATEGORY_MALWARE,
    CATEGORY_COUNT,
};

static inline const char *category_name(enum category category) {
    static const char *const names[CATEGORY_COUNT] = {"other", "scam", "phishing", "malware"};
    return names[category < CATEGORY_COUNT ? category : CATEGORY_OTHER];
}

static inline bool category_from_name(struct span name, enum category *category) {
    for (enum category candidate = CATEGORY_OTHER; candidate < CATEGORY_COUNT; candidate++) {
        if (span_equals_any_case(name, span_of(category_name(candidate)))) {
            *category = candidate;
            return true;
        }
    }
    return false;
}
