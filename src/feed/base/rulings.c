#include "feed/base/rulings.h"

#include "core/base/hash.h"

// An entry's value in the set is twice the weight, plus the ruling.

bool rulings_add(struct reading *reading, const struct feed_item *item, enum ruling ruling,
                 int64_t weight) {
    struct entry entry;
    if (reading->purpose != FOR_THREATS || entry_parse(&reading->parser, item->text, item->any_case,
                                                       &reading->scratch, &entry) != ENTRY_OK) {
        return true;
    }
    struct span text = entry.text;
    struct text_item *known =
        text_set_add(&reading->rulings, text, hash_bytes(text.data, text.length, 0));
    if (!known) {
        return reading_fail_memory(reading);
    }
    weight = weight < INT32_MAX ? weight : INT32_MAX;
    if (weight >= known->value / 2) {
        known->value = (uint32_t)weight * 2 + ruling;
    }
    return true;
}

bool rulings_finish(struct reading *reading) {
    bool ok = true;
    for (size_t i = 0; ok && i < text_set_count(&reading->rulings); i++) {
        const struct text_item *known = text_set_item(&reading->rulings, i);
        struct entry entry = entry_of_text(text_set_text(&reading->rulings, known));
        const struct feed_item item = {entry_shown(&entry), .any_case = entry_is_any_case(&entry)};
        if (known->value % 2 == RULING_CANCEL) {
            ok = reading_hand_over(reading, reading->sink->cancel, &item);
        }
    }
    return ok;
}
