#include "core/match/entry_set.h"

#include "core/match/walk.h"

bool entry_set_add(struct entry_set *set, const struct entry *entry) {
    return text_set_add(&set->texts, entry->text, expression_of_entry(entry, &set->depth).hash);
}

struct search {
    struct entry_set *set;
    struct span found;
};

static bool find(struct walk *walk, enum probe_kind kind, const struct expression *expression) {
    struct search *search = walk->context;
    struct entry_set *set = search->set;
    if (kind == PROBE_MARKER) {
        return set->depth.steps > 0;
    }
    set->scratch.length = 0;
    expression_append(&set->scratch, expression);
    const struct text_item *item =
        text_set_find(&set->texts, buffer_span(&set->scratch), expression->hash);
    if (item) {
        search->found = text_set_text(&set->texts, item);
        walk->is_done = true;
    }
    return true;
}

enum url_status entry_set_match(struct entry_set *set, struct url_parser *parser, struct span text,
                                struct span *found) {
    struct search search = {set, SPAN("")};
    struct walk walk = {.parser = parser, .depth = &set->depth, .visit = find, .context = &search};
    enum url_status status = walk_url(&walk, text);
    *found = search.found;
    return set->scratch.failed ? URL_NO_MEMORY : status;
}

void entry_set_free(struct entry_set *set) {
    text_set_free(&set->texts);
    buffer_free(&set->scratch);
}
