// `add`, `remove` and `forget`: the operator's own decisions, published at once.
#pragma once

#include "publish/publish.h"

enum decision_verb {
    VERB_ADD,
    VERB_REMOVE,
    VERB_FORGET,
};

struct decision_request {
    const char *folder;
    enum decision_verb verb;
    struct span urls; // each followed by a NUL
    bool force;       // adds a protected entry, or removes the broader entries too
    enum category category;
    struct span note;
    int64_t duration; // seconds; 0 for no end
};

// Appends to `account` what became of each URL. If one is refused, nothing changes.
bool decide(const struct decision_request *request, struct buffer *account,
            struct published *published, struct problem *problem);
