#include "feed/formats/adblock.h"

#include "feed/guess/words.h"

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
    return (line.length > 1 && line.data[0] == '|' && line.data[1] != ' ') ||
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

static bool blocks_whole_pages(struct span options) {
    bool names_pages = false, names_other_types = false;
    while (options.length) {
        struct span option = span_trim(span_take(&options, ','));
        if (words_is(option, " all document doc ")) {
            names_pages = true;
        } else if (words_is(option, " script image stylesheet css subdocument frame popup media "
                                    "font object xmlhttprequest xhr websocket ping other ")) {
            names_other_types = true;
        } else if (!words_is(span_take(&option, '='), " important match-case network reason ")) {
            return false;
        }
    }
    return names_pages || !names_other_types;
}

bool adblock_read_rule(struct reading *reading, uint64_t line, struct span rule) {
    if (is_cosmetic(rule)) {
        return reading_skip(reading, line, rule, "a cosmetic rule");
    }
    bool is_exception = span_starts_with(rule, SPAN("@@"));
    struct span pattern = span_from(rule, is_exception ? 2 : 0);
    struct span options = take_options(&pattern);
    while (pattern.length && pattern.data[0] == '|') {
        pattern = span_from(pattern, 1);
    }
    // "||host/*" is the host, but "||host.*" is not, and "|https://host/|" is only its front page.
    bool is_front_page = span_ends_with(pattern, SPAN("/|")) && !is_exception;
    while (pattern.length > 1 && is_one_of(pattern.data[pattern.length - 1], "^|*") &&
           !span_ends_with(pattern, SPAN(".*"))) {
        pattern.length--;
    }
    struct entry entry;
    if (!blocks_whole_pages(options)) {
        return reading_skip(reading, line, rule,
                            "a rule for some requests only, or a disabled one");
    }
    if (!pattern.length || is_one_of(pattern.data[0], "/.-_&?=") ||
        (is_front_page && reading_is_entry(reading, pattern, &entry) &&
         entry.host_length == entry.text.length)) {
        return reading_skip(reading, line, rule, "a pattern that names no whole host or path");
    }
    if (is_exception) {
        return reading_add_allowed(reading, line, pattern);
    }
    bool any_case = !memmem(options.data, options.length, "match-case", strlen("match-case"));
    return reading_add_item(
        reading, &(struct feed_item){pattern, line, reading->category, .any_case = any_case});
}
