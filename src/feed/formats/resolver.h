// Lines that tell a resolver what to answer for a name: hosts files, dnsmasq and unbound.
#pragma once

#include "feed/formats/plan.h"

struct resolver_rule {
    enum format format;
    struct span names;  // separated by blanks or slashes
    struct span answer; // an address, or empty for "no such name"
    bool is_forwarded;  // resolved as usual
};

bool resolver_parse_rule(struct span line, struct resolver_rule *rule);

// Whether the answer leads nowhere, as 0.0.0.0 does.
bool resolver_is_dead_end(struct span answer);

// `blocks` says whether the rule's answer is one that this feed blocks with.
bool resolver_read_rule(struct reading *reading, uint64_t line, struct resolver_rule rule,
                        bool blocks);
