#include "feed/formats/adblock.h"

#include "feed/base/rulings.h"
#include "feed/values/words.h"

// "news.example,blog.example##.banner", and its relatives with #@#, #?#, #$#, #%# and $$.
static bool is_cosmetic(struct span rule) {
    size_t mark = span_find(rule, '#');
    struct span rest = span_from(rule, mark);
    if (rest.length < 3 || span_find(rule, '/') < mark || span_find(rule, ' ') < mark ||
        span_find(rule, '\t') < mark) {
        return false;
    }
    do {
        rest = span_from(rest, 1);
    } while (rest.length > 1 && is_one_of(rest.data[0], "@?$%"));
    return rest.data[0] == '#';
}

bool adblock_is_rule(struct span line) {
    // A row of a table may start with a bar too.
    return span_starts_with(line, SPAN("||")) || span_starts_with(line, SPAN("|http")) ||
           span_starts_with(line, SPAN("@@")) || is_cosmetic(line);
}

// Cuts "$options" off the end of the rule. A "$" may also be part of a path.
static struct span take_options(struct span *rule) {
    const char *mark = memrchr(rule->data, '$', rule->length);
    if (!mark || span_ends_with(*rule, SPAN("^"))) {
        return SPAN("");
    }
    struct span options = span_from(*rule, (size_t)(mark - rule->data) + 1);
    rule->length -= options.length + 1;
    return options;
}

struct rule_options {
    bool covers_pages; // wherever they are opened
    bool is_important, matches_case, is_badfilter;
};

static struct rule_options options_of(struct span text) {
    struct rule_options options = {0};
    bool names_pages = false, names_other_types = false, has_condition = false;
    while (text.length) {
        struct span option = span_trim(span_take(&text, ','));
        if (words_is(option, " all document doc ")) {
            names_pages = true;
        } else if (words_is(option, " script image stylesheet css subdocument frame popup media "
                                    "font object xmlhttprequest xhr websocket ping other ")) {
            names_other_types = true;
        } else if (!words_is(span_first(option, span_find(option, '=')),
                             " important match-case badfilter network reason ")) {
            has_condition = true;
        }
        options.is_important |= span_equals_any_case(option, SPAN("important"));
        options.matches_case |= span_equals_any_case(option, SPAN("match-case"));
        options.is_badfilter |= span_equals_any_case(option, SPAN("badfilter"));
    }
    options.covers_pages = !has_condition && (names_pages || !names_other_types);
    return options;
}

static bool has_wildcard(struct span text) {
    return span_find(text, '*') < text.length || span_find(text, '^') < text.length;
}

// The host or path without the anchors around it, or nothing if it is anchored to no host.
static struct span site_of(struct reading *reading, struct span pattern) {
    while (span_skip(&pattern, SPAN("|"))) {
    }
    // "||host/*" is the host, but "||host.*" is not, and "|https://host/|" is only its front page.
    bool is_front_page = span_ends_with(pattern, SPAN("/|"));
    while (pattern.length > 1 && is_one_of(pattern.data[pattern.length - 1], "^|*") &&
           !span_ends_with(pattern, SPAN(".*"))) {
        pattern.length--;
    }
    span_skip(&pattern, SPAN("*://"));
    span_skip(&pattern, SPAN("*."));
    struct entry entry;
    if (!pattern.length || is_one_of(pattern.data[0], "/.-_&?=") ||
        (is_front_page && reading->purpose == FOR_THREATS &&
         reading_is_entry(reading, pattern, &entry) && entry_is_host(&entry))) {
        return SPAN("");
    }
    return pattern;
}

bool adblock_read_rule(struct reading *reading, uint64_t line, struct span rule) {
    if (is_cosmetic(rule)) {
        return reading_skip(reading, line, rule, "a cosmetic rule");
    }
    struct span pattern = rule;
    bool is_exception = span_skip(&pattern, SPAN("@@"));
    struct rule_options options = options_of(take_options(&pattern));
    if (!options.covers_pages) {
        return reading_skip(reading, line, rule, "a rule for some requests only");
    }
    struct feed_item item = reading_item(reading, line, site_of(reading, pattern));
    item.any_case = !options.matches_case;
    bool is_pattern = has_wildcard(item.text);
    if (!item.text.length ||
        (is_pattern && has_wildcard(span_first(item.text, span_find(item.text, '?'))))) {
        return reading_skip(reading, line, rule, "a pattern that names no whole host or path");
    }
    if (options.is_badfilter) {
        enum ruling ruling = is_exception ? RULING_BLOCK : RULING_CANCEL;
        return rulings_add(reading, &item, ruling, WEIGHT_OF_IMPORTANT_EXCEPTION) &&
               reading_skip(reading, line, rule, "it disables a rule");
    }
    if (is_exception) {
        int weight = options.is_important ? WEIGHT_OF_IMPORTANT_EXCEPTION : WEIGHT_OF_EXCEPTION;
        return rulings_add(reading, &item, RULING_CANCEL, weight) &&
               reading_add_allowed(reading, line, item.text);
    }
    // Lists made from reported URLs copy the stars in their queries.
    if (is_pattern) {
        reading_skip(reading, line, rule, "a pattern; only the URL that it spells is listed");
    }
    return (!options.is_important ||
            rulings_add(reading, &item, RULING_BLOCK, WEIGHT_OF_IMPORTANT_BLOCK)) &&
           reading_add_blocked(reading, &item);
}
