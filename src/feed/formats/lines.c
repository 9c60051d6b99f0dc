// Lists with a URL, a host or a rule on each line. Lists get pasted together, so every line is
// read by its own syntax.
#include "feed/formats/adblock.h"
#include "feed/formats/formats.h"
#include "feed/formats/resolver.h"
#include "feed/formats/rpz.h"
#include "feed/guess/roles.h"
#include "feed/guess/verdicts.h"
#include "feed/values/cell.h"
#include "feed/values/indicators.h"

struct line_reader {
    struct reading *reading;
    bool is_adblock, is_hosts, is_zone;
    bool is_among_good_sites; // below a heading such as "# Whitelist"
    struct zone zone;
    char sinkhole[64]; // the one live address that the feed sends all its names to
};

bool lines_is_comment(struct span line) {
    return is_one_of(line.data[0], "#!;") || span_starts_with(line, SPAN("//")) ||
           span_starts_with_any_case(line, SPAN("[adblock"));
}

static bool next_content_line(struct input *input, struct span *line) {
    while (input_next_filled_line(input, line)) {
        if (!lines_is_comment(*line)) {
            return true;
        }
    }
    return false;
}

// The address in every resolver rule of the sample, when there is just one.
static struct span shared_answer(const struct input *input) {
    struct input sample = input_sample(input);
    struct span answer = SPAN("");
    struct resolver_rule rule;
    size_t rules = 0, count = 0;
    for (struct span line; count < SURVEY_LINES && next_content_line(&sample, &line); count++) {
        // A name without a dot is the machine's own.
        if (resolver_parse_rule(line, &rule) && !rule.is_forwarded && rule.answer.length &&
            span_find(rule.names, '.') < rule.names.length &&
            !span_starts_with(rule.names, SPAN("localhost"))) {
            if (rules++ && !span_equals(answer, rule.answer)) {
                return SPAN("");
            }
            answer = rule.answer;
        }
    }
    return rules * 3 > count ? answer : SPAN("");
}

static const char *syntax_of(struct span line, struct span sinkhole) {
    struct resolver_rule rule;
    if (adblock_is_rule(line)) {
        return "adblock";
    }
    if (rpz_is_record(line)) {
        return "rpz";
    }
    // "203.0.113.5 name" may as well be two columns.
    return resolver_parse_rule(line, &rule) &&
                   (strcmp(rule.format, "hosts") != 0 || resolver_is_dead_end(rule.answer) ||
                    span_equals(rule.answer, sinkhole))
               ? rule.format
               : NULL;
}

const char *lines_rule_format(const struct input *input) {
    struct input sample = input_sample(input);
    if (span_starts_with_any_case(span_trim(sample.text), SPAN("[adblock"))) {
        return "adblock";
    }
    struct span sinkhole = shared_answer(input);
    const char *format = NULL;
    size_t rules = 0, count = 0;
    for (struct span line; count < SURVEY_LINES && next_content_line(&sample, &line); count++) {
        const char *syntax = syntax_of(line, sinkhole);
        if (syntax && strcmp(syntax, "rpz") == 0 && !count) {
            return syntax;
        }
        rules += syntax != NULL;
        format = syntax ? syntax : format;
    }
    return rules * 2 > count ? format : NULL;
}

// Whether the text holds a URL or host that could be the threat, in place of the `first` before it.
static bool holds_rival(struct reading *reading, struct span text, const struct entry *first) {
    bool has_path = first->host_length < first->text.length;
    struct entry later;
    for (struct span token; (token = cell_next_token(&text)).length;) {
        if (cell_is_entry(reading, token, &later) &&
            (later.had_scheme || (!has_path && !later.is_address)) &&
            later.was_defanged >= first->was_defanged) {
            return true;
        }
    }
    return false;
}

bool lines_check_one_column(const struct input *input) {
    struct reading *reading = input->reading;
    struct input sample = input_sample(input);
    size_t listed = 0, paired = 0;
    struct span line, example = SPAN("");
    uint64_t example_line = 0;
    while (listed < SURVEY_LINES && next_content_line(&sample, &line)) {
        struct span rest = cell_without_lead_in(reading, cell_without_comment(line));
        struct entry first;
        if (!cell_is_entry(reading, cell_next_token(&rest), &first)) {
            continue;
        }
        listed++;
        if (holds_rival(reading, rest, &first) && !paired++) {
            example = line;
            example_line = sample.line;
        }
    }
    return paired * 2 <= listed ||
           reading_fail(reading, FEED_AMBIGUOUS, example_line,
                        "lines hold several URLs or hosts, as in \"%.*s\"; give --column NUMBER to "
                        "read one of them, or --format lines to list them all",
                        reading_excerpt_length(example), example.data);
}

static bool read_line(struct line_reader *lines, uint64_t number, struct span line) {
    struct reading *reading = lines->reading;
    struct resolver_rule rule;
    if (adblock_is_rule(line)) {
        return adblock_read_rule(reading, number, cell_without_comment(line));
    }
    if (resolver_parse_rule(line, &rule)) {
        bool was_told = lines->is_hosts && reading->source->format;
        bool blocks = was_told || resolver_is_dead_end(rule.answer) ||
                      span_equals(rule.answer, span_of(lines->sinkhole));
        if (blocks || lines->is_hosts || strcmp(rule.format, "hosts") != 0) {
            return resolver_read_rule(reading, number, rule, blocks);
        }
    }
    if (lines->zone.in_parentheses || rpz_is_record(line) ||
        (lines->is_zone && !cell_is_bare(line))) {
        return rpz_read_line(&lines->zone, number, line);
    }
    if (lines->is_adblock || span_ends_with(line, SPAN("^"))) {
        return adblock_read_rule(reading, number, cell_without_comment(line));
    }
    if (!reading->item_count && role_is_plain_address(line) &&
        span_find(line, '.') == line.length) {
        return true; // the header of a table of one column
    }
    if (lines->is_among_good_sites) {
        return reading_skip(reading, number, line, "a reference, or a good site");
    }
    bool takes_all = reading->source->format || reading->wants_sites;
    return (takes_all ? indicators_add : indicators_add_first)(reading,
                                                               reading_item(reading, number, line));
}

// A comment, or a line without a dot, starts a section. Above the first entry it may as well be
// part of a banner. Returns whether the line has nothing else to give.
static bool follow_heading(struct line_reader *lines, struct span line) {
    bool is_comment = lines_is_comment(line);
    if (!is_comment &&
        (span_find(line, '.') < line.length || cell_is_entry(lines->reading, line, NULL))) {
        return false;
    }
    lines->is_among_good_sites = lines->reading->item_count && !lines->reading->wants_sites &&
                                 verdict_heads_good_sites(line);
    return is_comment || lines->is_among_good_sites;
}

// As in "bank.example phishing sites" above a blank line, or "feed.example is down" alone.
static bool starts_with_title(struct input sample) {
    struct span line, below;
    struct entry entry;
    if (!next_content_line(&sample, &line) ||
        (input_next_line(&sample, &below) && span_trim(below).length)) {
        return false;
    }
    line = cell_without_comment(line);
    if (!reading_is_entry(sample.reading, cell_next_token(&line), &entry) || entry.had_scheme ||
        entry.was_defanged || entry.is_address || entry.host_length < entry.text.length ||
        !span_starts_with(line, SPAN(" "))) {
        return false;
    }
    struct span word = cell_next_token(&line);
    return ascii_is_letter(word.data[0]) && span_find(word, '.') == word.length && line.length;
}

bool lines_read(struct input *input) {
    const char *format = input->reading->format;
    struct line_reader lines = {input->reading, .is_adblock = strcmp(format, "adblock") == 0,
                                .is_hosts = strcmp(format, "hosts") == 0,
                                .is_zone = strcmp(format, "rpz") == 0,
                                .zone.reading = input->reading};
    struct span sinkhole = shared_answer(input);
    memcpy(lines.sinkhole, sinkhole.data,
           sinkhole.length < sizeof lines.sinkhole ? sinkhole.length : 0);
    struct span line;
    if (!lines.reading->source->format && !lines.is_zone &&
        starts_with_title(input_sample(input)) && next_content_line(input, &line)) {
        reading_skip(lines.reading, input->line, line, "a title; --format lines lists its host");
    }
    while (input_next_filled_line(input, &line) &&
           (follow_heading(&lines, line) || read_line(&lines, input->line, line))) {
    }
    return lines.reading->status == FEED_OK;
}
