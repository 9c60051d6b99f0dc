// Lists with a URL, a host or a rule on each line. Lists get pasted together, so every line is
// read by its own syntax.
#include "feed/formats/adblock.h"
#include "feed/formats/formats.h"
#include "feed/formats/resolver.h"
#include "feed/formats/rpz.h"
#include "feed/values/cell.h"
#include "feed/values/indicators.h"
#include "feed/values/verdicts.h"

enum {
    SHORTEST_SENTENCE_WORDS = 5
};

struct line_reader {
    struct reading *reading;
    const struct plan *plan;
    struct input *input;
    struct zone zone;
    enum section section;
    uint64_t earlier_items; // of other members of an archive
    bool follows_sentence;
};

bool line_is_comment(struct span line) {
    return is_one_of(line.data[0], "#!;") || span_starts_with(line, SPAN("//")) ||
           span_starts_with_any_case(line, SPAN("[adblock"));
}

static bool is_rule(struct span line) {
    struct resolver_rule rule;
    return adblock_is_rule(line) || resolver_parse_rule(line, &rule) || rpz_is_zone_line(line);
}

enum line_kind line_kind_of(struct reading *reading, struct span line) {
    if (line_is_comment(line)) {
        struct span rest = line, mark = cell_next_token(&rest);
        bool is_markdown = (span_equals(mark, SPAN("##")) || span_equals(mark, SPAN("###"))) &&
                           rest.length > 1 && ascii_is_letter(rest.data[1]);
        return is_markdown ? LINE_PROSE : LINE_COMMENT;
    }
    if (is_rule(line) || cell_is_entry(reading, cell_without_lead_in(reading, line), NULL)) {
        return LINE_LISTED;
    }
    struct span rest = line, first = cell_next_token(&rest);
    bool is_junk = !rest.length && (span_find(line, '.') < line.length || cell_has_path(line));
    bool has_letter = false;
    for (size_t i = 0; i < line.length && !has_letter; i++) {
        has_letter = ascii_is_letter(line.data[i]) || (uint8_t)line.data[i] > 0x7f;
    }
    return has_letter && !is_junk && !cell_is_hash(first) && !is_one_of(line.data[0], "\"{}[],`")
               ? LINE_PROSE
               : LINE_OTHER;
}

// A URL with a sentence above it and prose below is where the writer points for more.
static bool is_link_in_text(const struct line_reader *lines, struct span line) {
    struct entry entry;
    if (!lines->follows_sentence ||
        !cell_is_entry(lines->reading, cell_without_lead_in(lines->reading, line), &entry) ||
        !entry.had_scheme || entry.was_defanged) {
        return false;
    }
    struct input ahead = input_sample(lines->input);
    return input_next_filled_line(&ahead, &line) &&
           line_kind_of(lines->reading, line) == LINE_PROSE;
}

static struct span without_bullet(struct span line) {
    while (line.length > 1 && is_one_of(line.data[0], "-*") && line.data[1] != '.') {
        line = span_from(line, 1);
    }
    return span_trim(line);
}

static bool read_plain_line(struct line_reader *lines, uint64_t number, struct span line) {
    struct reading *reading = lines->reading;
    if (reading->item_count == lines->earlier_items && role_is_plain_address(line) &&
        span_find(line, '.') == line.length) {
        return true; // the header of a table of one column
    }
    const char *reason = section_reason_to_skip(lines->section, reading->purpose);
    if (reason &&
        (lines->section != SECTION_REFERENCES || !indicators_has_defanged(reading, line))) {
        return reading_skip(reading, number, line, reason);
    }
    if (is_link_in_text(lines, line)) {
        return reading_skip(reading, number, line, "a link within a text; --format lines lists it");
    }
    bool takes_all = lines->plan->is_literal || reading->purpose != FOR_THREATS;
    return indicators_add(
        reading,
        reading_item(reading, number, lines->plan->has_bullets ? without_bullet(line) : line),
        takes_all ? UNIT_LINE_OF_MANY : UNIT_LINE_OF_ONE);
}

// Whether the line is a rule of an ad blocker or a resolver, which is then read.
static bool take_rule(struct line_reader *lines, uint64_t number, struct span line) {
    struct reading *reading = lines->reading;
    const struct plan *plan = lines->plan;
    struct resolver_rule rule;
    if (adblock_is_rule(line)) {
        adblock_read_rule(reading, number, cell_without_comment(line));
        return true;
    }
    if (resolver_parse_rule(line, &rule)) {
        bool is_hosts_file = plan->format == FORMAT_HOSTS;
        bool blocks = (is_hosts_file && plan->is_literal) || resolver_is_dead_end(rule.answer) ||
                      span_equals(rule.answer, span_of(plan->sinkhole));
        if (blocks || is_hosts_file || rule.format != FORMAT_HOSTS) {
            resolver_read_rule(reading, number, rule, blocks);
            return true;
        }
    }
    if (lines->zone.in_parentheses || rpz_is_zone_line(line) ||
        (plan->format == FORMAT_RPZ && !cell_is_bare(line))) {
        rpz_read_line(&lines->zone, number, line);
        return true;
    }
    // Beside exceptions, an allow file's plain lines are allowed too.
    bool is_plain_allowed = reading->purpose == FOR_ALLOWED_SITES && cell_is_bare(line);
    if ((plan->format == FORMAT_ADBLOCK && !is_plain_allowed) || span_ends_with(line, SPAN("^"))) {
        adblock_read_rule(reading, number, cell_without_comment(line));
        return true;
    }
    return false;
}

// Notes where a section starts. Returns whether the line names the section's kind.
static bool follow_heading(struct line_reader *lines, struct span line, enum line_kind kind) {
    // Above the first entry, a comment may as well be part of a banner.
    bool is_below_banner =
        lines->reading->item_count > lines->earlier_items || lines->section != SECTION_OTHER;
    if (kind != LINE_PROSE && !(kind == LINE_COMMENT && is_below_banner)) {
        return false;
    }
    lines->section = section_under(line);
    return lines->section != SECTION_OTHER;
}

static void read_line(struct line_reader *lines, uint64_t number, struct span line) {
    bool is_comment = line_is_comment(line), is_sentence = false;
    if (is_comment || !take_rule(lines, number, line)) {
        // Nearly every line of a large list is one word with a dot, and is spared a closer look.
        bool is_word = !is_comment && span_find(line, '.') < line.length &&
                       span_find(line, ' ') == line.length;
        enum line_kind kind =
            is_word || lines->plan->is_literal ? LINE_OTHER : line_kind_of(lines->reading, line);
        if (!follow_heading(lines, line, kind) && !is_comment) {
            read_plain_line(lines, number, line);
        }
        is_sentence = kind == LINE_PROSE && cell_token_count(line) >= SHORTEST_SENTENCE_WORDS;
    }
    lines->follows_sentence = is_sentence;
}

bool lines_read(struct input *input, const struct plan *plan) {
    struct reading *reading = input->reading;
    struct line_reader lines = {reading, plan, input, .zone.reading = reading,
                                .earlier_items = reading->item_count};
    for (struct span line; reading->status == FEED_OK && input_next_filled_line(input, &line);) {
        if (input->line == plan->header_line) {
            reading_skip(reading, input->line, line, "a title; --format lines lists its host");
        } else {
            read_line(&lines, input->line, line);
        }
    }
    return reading->status == FEED_OK;
}
