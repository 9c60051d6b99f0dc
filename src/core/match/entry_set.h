// Entries held exactly: allowed sites, and the entries of a filter that has no list behind it.
#pragma once

#include "core/base/text_set.h"
#include "core/match/expression.h"

// Start from {0}.
struct entry_set {
    struct text_set texts;
    struct depth depth;
    struct buffer scratch;
};

// False when out of memory.
bool entry_set_add(struct entry_set *set, const struct entry *entry);

// Sets `found` to the broadest entry that covers the URL, or to an empty span.
enum url_status entry_set_match(struct entry_set *set, struct url_parser *parser, struct span text,
                                struct span *found);

static inline size_t entry_set_count(const struct entry_set *set) {
    return text_set_count(&set->texts);
}

static inline struct entry entry_set_at(const struct entry_set *set, size_t index) {
    return entry_of_text(text_set_text(&set->texts, text_set_item(&set->texts, index)));
}

void entry_set_free(struct entry_set *set);
