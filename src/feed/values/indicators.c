#include "feed/values/indicators.h"

#include "feed/values/cell.h"
#include "feed/values/composed.h"
#include "feed/values/verdicts.h"
#include "native/text/text.h"

// "203.0.113.0/24" would parse as a path on one address.
static bool is_range(struct span text) {
    if (!text.length || !ascii_is_digit(text.data[0])) {
        return false;
    }
    struct span address = span_take(&text, '/');
    for (size_t i = 0; i < address.length; i++) {
        if (!ascii_is_digit(address.data[i]) && address.data[i] != '.') {
            return false;
        }
    }
    return address.length >= strlen("1.0.0.0") && text.length >= 1 && text.length <= 2 &&
           ascii_is_digit(text.data[0]) && ascii_is_digit(text.data[text.length - 1]);
}

static bool add_one(struct reading *reading, struct feed_item item, struct span text) {
    item.text = text;
    if (cell_is_hash(text)) {
        return reading_skip(reading, item.line, text, "a file hash");
    }
    if (is_range(text)) {
        if (!span_ends_with(text, SPAN("/32"))) {
            return reading_skip(reading, item.line, text, "a range of addresses");
        }
        item.text.length -= strlen("/32");
    }
    // An entry covers what lies below it anyway, and a star would match only a star.
    if (span_ends_with(text, SPAN("/*")) && span_find(text, '?') == text.length) {
        item.text.length--;
    }
    return reading_add_item(reading, &item);
}

// A browser sends a path's letters as the link has them, which may be either way.
static bool add_both_spellings(struct reading *reading, struct feed_item item, struct span text) {
    struct buffer composed = {0};
    bool ok = add_one(reading, item, text);
    if (ok && cell_has_path(text) && composed_append(&composed, text)) {
        ok = composed.failed ? reading_fail_memory(reading)
                             : add_one(reading, item, buffer_span(&composed));
    }
    buffer_free(&composed);
    return ok;
}

struct link_taker {
    struct reading *reading;
    struct feed_item item;
};

static bool take_link(void *context, const struct link *link) {
    struct link_taker *taker = context;
    struct reading *reading = taker->reading;
    struct span text = link->readings[0].text;
    uint64_t line = taker->item.line;
    if (!link->is_defanged) {
        return link->kind == LINK_UNLIKELY || reading_skip(reading, line, text, "not defanged");
    }
    if (link->kind == LINK_EMAIL) {
        return reading_skip(reading, line, text, "the host of an e-mail address");
    }
    return reading_is_real_entry(reading, text)
               ? add_both_spellings(reading, taker->item, text)
               : reading_skip_junk(reading, line, text, "under no top-level domain");
}

bool indicators_add_defanged(struct reading *reading, struct feed_item item) {
    struct link_taker taker = {reading, item};
    return (links_find(&reading->finder, item.text, take_link, &taker) ||
            reading_fail_memory(reading)) &&
           reading->status == FEED_OK;
}

static bool note_defanged(void *context, const struct link *link) {
    bool *has_defanged = context;
    *has_defanged = link->is_defanged && link->kind == LINK_URL;
    return !*has_defanged;
}

bool indicators_has_defanged(struct reading *reading, struct span text) {
    bool has_defanged = false;
    links_find(&reading->finder, text, note_defanged, &has_defanged);
    return has_defanged;
}

static bool add_from_note(struct reading *reading, struct feed_item item, struct span note) {
    item.text = note;
    return indicators_add_defanged(reading, item);
}

// A blank in a path may be part of the URL or may start a note. Where it could be either, both
// readings are listed, since the wrong one matches nothing that anybody visits.
static bool add_url_with_blank(struct reading *reading, struct feed_item item, struct span url,
                               struct span rest, enum text_unit unit) {
    struct span after = rest, word = cell_next_token(&after), last = word;
    bool is_note = word.data != rest.data + 1 || cell_is_lead_in(word) || word.data[0] == '<' ||
                   indicators_has_defanged(reading, rest);
    bool may_be_path = !is_note && word.data[0] != '(' &&
                       (!after.length || (unit == UNIT_CELL && cell_ends_open(url)));
    while (after.length) {
        last = cell_next_token(&after);
    }
    bool is_path = may_be_path && (cell_has_path(last) || span_find(last, '.') < last.length ||
                                   span_find(last, '=') < last.length);
    if ((!is_note || unit == UNIT_CELL) && !add_one(reading, item, item.text)) {
        return false;
    }
    return is_path || (add_one(reading, item, url) && add_from_note(reading, item, rest));
}

// Whether the text is a list of indicators, and not one with a note.
static bool holds_only_entries(struct reading *reading, struct span text, bool must_have_scheme) {
    struct entry entry;
    while (span_trim(text).length) {
        struct span indicator = cell_next_indicator(&text);
        if (indicator.length && (!reading_is_entry(reading, indicator, &entry) ||
                                 (must_have_scheme && !entry.had_scheme))) {
            return false;
        }
    }
    return true;
}

// Why a URL or host that follows the first is not listed, or NULL.
static const char *doubt_about(const struct entry *later, bool first_is_address,
                               enum text_unit unit) {
    if (later->is_address && !later->had_scheme && !first_is_address) {
        return "the address of a host";
    }
    return unit != UNIT_LINE_OF_ONE || later->was_defanged
               ? NULL
               : "not the first on its line; --format lines lists all";
}

static bool add_line(struct reading *reading, struct feed_item item, enum text_unit unit) {
    struct entry entry;
    item.text = cell_without_lead_in(reading, cell_without_comment(item.text));
    struct span rest = item.text;
    struct span first = cell_next_indicator(&rest);
    // A browser sends UTF-8, so the same letters in another encoding would never match.
    if (!text_is_utf8(first)) {
        return reading_skip(reading, item.line, first, "not UTF-8; save the file as UTF-8");
    }
    // Markup, or a bullet without its blank, may stand around a defanged name.
    bool is_entry = reading_is_entry(reading, first, &entry);
    if ((!is_entry || first.data[0] == '-') && indicators_has_defanged(reading, item.text)) {
        return indicators_add_defanged(reading, item);
    }
    if (!is_entry) {
        return add_one(reading, item, cell_is_hash(first) ? first : item.text);
    }
    if (reading->purpose == FOR_THREATS && verdict_is_false_positive(rest)) {
        return reading_skip(reading, item.line, first, "marked as a false positive");
    }
    // In "/my file.exe" the last word only looks like a host.
    bool may_go_on = cell_has_path(first) && rest.length > 1 && rest.data[0] == ' ' &&
                     first.data == item.text.data && rest.data == first.data + first.length;
    if (!holds_only_entries(reading, rest, may_go_on)) {
        return may_go_on
                   ? add_url_with_blank(reading, item, first, rest, unit)
                   : add_both_spellings(reading, item, first) && add_from_note(reading, item, rest);
    }
    bool is_address = entry.is_address;
    bool ok = add_both_spellings(reading, item, first);
    while (ok && rest.length) {
        struct span next = cell_next_indicator(&rest);
        if (reading_is_entry(reading, next, &entry)) {
            const char *doubt = doubt_about(&entry, is_address, unit);
            ok = doubt ? reading_skip(reading, item.line, next, doubt)
                       : add_both_spellings(reading, item, next);
        }
    }
    return ok;
}

bool indicators_add(struct reading *reading, struct feed_item item, enum text_unit unit) {
    // Nearly every line of a large feed is, and goes to the sink unexamined.
    if (cell_is_bare(item.text)) {
        return add_one(reading, item, item.text);
    }
    bool ok = true;
    for (struct span rest = item.text; ok && rest.length;) {
        item.text = span_trim(span_take(&rest, '\n'));
        ok = !item.text.length || add_line(reading, item, unit);
    }
    return ok;
}
