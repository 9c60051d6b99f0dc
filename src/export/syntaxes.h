// How each format of an export writes an entry. None may cover more than the entry does.
#pragma once

#include "export/export.h"

#define SYNTAX_NAMES "lines hosts adblock rpz dnsmasq unbound"

struct rule {
    const struct entry *entry;
    struct span text; // as `entry_append_reachable` gives it
    struct exclusions *exclusions;
};

struct syntax {
    const char *name;
    char comment;
    bool is_for_dns; // it holds only names
    bool covers_all_gateways;
    void (*begin)(struct buffer *out, const struct locked_list *list); // or NULL
    void (*append)(struct buffer *out, const struct rule *rule);
};

// NULL for an unknown name. It may be in any letter case.
const struct syntax *syntax_named(const char *name);

enum omission syntax_omits(const struct syntax *syntax, const struct rule *rule);
