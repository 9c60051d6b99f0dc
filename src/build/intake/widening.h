// A reported URL also lists the attacker's host, and two such hosts list their whole site.
#pragma once

#include "build/intake/text_map.h"
#include "store/claims.h"
#include "store/locked_list.h"

// Whether a report of that day (0 for none) is recent enough to be widened.
bool widening_day_is_recent(uint16_t day, int64_t now);
bool widening_record_is_recent(const struct record_value *value, int64_t now);

// Whether it was reported as a URL. A feed that names a bare host has said all that it means.
bool widening_may_use(const struct entry *entry);

// Marks in `spared` the hosts that would cover an allowed or delisted entry.
void widening_find_spared(struct locked_list *list, struct text_map *spared);

// Claims that no stored entry for a spared host stays widened. False when out of memory.
bool widening_narrow(const struct text_map *spared, struct claims *claims);

// For one feed. Set the first two, and leave the rest zero.
struct widening {
    struct exclusions *exclusions;
    const struct text_map *spared;
    struct text_map hosts; // each with its reports
};

// `claim` is the feed's claim of the entry, which is listed.
void widening_add(struct widening *widening, const struct entry *entry, struct claim claim,
                  bool is_recent);
// The feed itself takes the entry back, so its host is not widened.
void widening_spare(struct widening *widening, const struct entry *entry);

// Adds the widened claims, counts them, and frees the widening. False when out of memory.
bool widening_finish(struct widening *widening, uint8_t feed, struct claims *claims,
                     uint64_t *count);
