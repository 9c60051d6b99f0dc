// The Traffic Light Protocol, by which a publisher limits who may learn of an indicator.
#pragma once

#include "core/base/bytes.h"

// From the laxest to the strictest.
enum tlp {
    TLP_OPEN,
    TLP_AMBER,
    TLP_RED,
};

// What a field says, as in "name": "tlp:amber+strict" or "tlp": "RED".
enum tlp tlp_of_field(struct span name, struct span value);

// The level of one of the marking definitions that STIX itself defines.
enum tlp tlp_of_stix_marking(struct span id);

static inline enum tlp tlp_stricter(enum tlp a, enum tlp b) {
    return a > b ? a : b;
}
