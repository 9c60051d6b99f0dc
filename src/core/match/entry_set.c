#include "core/match/entry_set.h"

bool entry_set_add(struct entry_set *set, const struct entry *entry) {
    return text_set_add(&set->texts, entry->text, expression_of_entry(entry, &set->depth).hash);
}

static bool find(struct entry_set *set, const struct expression *expression, struct span *found) {
    set->scratch.length = 0;
    expression_append(&set->scratch, expression);
    const struct text_item *item =
        text_set_find(&set->texts, buffer_span(&set->scratch), expression->hash);
    if (item) {
        *found = text_set_text(&set->texts, item);
    }
    return item;
}

enum url_status entry_set_match(struct entry_set *set, struct url_parser *parser, struct span text,
                                struct span *found) {
    *found = SPAN("");
    struct url url;
    enum url_status status = url_parse(parser, text, &url);
    if (status != URL_OK) {
        return status;
    }
    struct expression suffix;
    for (struct suffix_walk walk = suffixes_of(&url, &set->depth); next_suffix(&walk, &suffix);) {
        if (find(set, &suffix, found)) {
            return URL_OK;
        }
    }
    struct path_forms forms = {0};
    if (set->depth.steps && !path_forms_of(parser, &url, set->depth.any_case, &forms)) {
        return URL_NO_MEMORY;
    }
    for (struct suffix_walk walk = suffixes_of(&url, &set->depth); next_suffix(&walk, &suffix);) {
        for (struct step_walk steps = steps_of(&suffix, &forms, &set->depth); next_step(&steps);) {
            if (find(set, &steps.step, found)) {
                return URL_OK;
            }
        }
    }
    return set->scratch.failed ? URL_NO_MEMORY : URL_OK;
}

void entry_set_free(struct entry_set *set) {
    text_set_free(&set->texts);
    buffer_free(&set->scratch);
}
