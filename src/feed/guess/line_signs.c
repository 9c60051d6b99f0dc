#include "feed/guess/line_signs.h"

#include "feed/formats/adblock.h"
#include "feed/formats/formats.h"
#include "feed/formats/resolver.h"
#include "feed/formats/rpz.h"
#include "feed/values/cell.h"
#include "feed/values/indicators.h"
#include "feed/values/verdicts.h"

enum {
    SAMPLE_LINES = 1000,
    JSON_LINE_BYTES = 4096, // a whole document may be one line
};

struct rule_count {
    size_t rules, live_hosts, answers;
    bool is_declared, answers_differ, has_stored_sinkhole;
};

static void count_rule(struct line_signs *signs, struct rule_count *count, struct span line,
                       const char *stored_plan) {
    struct resolver_rule rule = {FORMAT_ADBLOCK, .answer = SPAN("")};
    if (rpz_is_zone_line(line)) {
        rule.format = FORMAT_RPZ;
        count->is_declared |= signs->lines == 1;
    } else if (!adblock_is_rule(line) && !resolver_parse_rule(line, &rule)) {
        return;
    }
    signs->rule_format =
        count->is_declared && signs->rule_format ? signs->rule_format : rule.format;
    // "203.0.113.5 name" may as well be two columns.
    count->live_hosts += rule.format == FORMAT_HOSTS && !resolver_is_dead_end(rule.answer);
    count->rules++;
    // A name without a dot is the machine's own.
    if (rule.answer.length && !rule.is_forwarded && !count->has_stored_sinkhole &&
        span_find(rule.names, '.') < rule.names.length &&
        !span_starts_with(rule.names, SPAN("localhost"))) {
        count->answers_differ |= count->answers++ && !span_equals(signs->sinkhole, rule.answer);
        count->has_stored_sinkhole = plan_has_sinkhole(stored_plan, rule.answer);
        signs->sinkhole = rule.answer;
    }
}

// As in "bank.example phishing sites" above a blank line, or "feed.example is down" alone.
static bool is_title(struct input below, const struct entry *first, struct span rest) {
    struct span next_line, words = rest, word = cell_next_token(&words);
    return !first->had_scheme && !first->is_address && entry_is_host(first) && words.length &&
           rest.data[0] == ' ' && ascii_is_letter(word.data[0]) &&
           span_find(word, '.') == word.length &&
           !(input_next_line(&below, &next_line) && span_trim(next_line).length);
}

static void count_plain(struct line_signs *signs, const struct input *sample, struct span line) {
    struct reading *reading = sample->reading;
    signs->plain++;
    if (cell_is_bare(line)) {
        return;
    }
    struct span rest = cell_without_lead_in(reading, cell_without_comment(line));
    struct span token = cell_next_token(&rest);
    struct entry first, later;
    if (!rest.length || !cell_is_entry(reading, token, &first)) {
        return;
    }
    if (signs->lines == 1 && is_title(*sample, &first, rest)) {
        signs->title_line = sample->line;
    }
    bool has_rival = false;
    while (!has_rival && (token = cell_next_token(&rest)).length) {
        has_rival = cell_is_entry(reading, token, &later) &&
                    (later.had_scheme || (entry_is_host(&first) && !later.is_address));
    }
    if (has_rival && !signs->paired++) {
        signs->first_pair = line;
        signs->first_pair_line = sample->line;
    }
}

struct line_signs line_signs_of(const struct input *input, const struct layout *layout) {
    struct input sample = input_sample(input);
    bool is_adblock = span_starts_with_any_case(span_trim(sample.text), SPAN("[adblock"));
    struct line_signs signs = {.rule_format = is_adblock ? FORMAT_ADBLOCK : FORMAT_LINES};
    struct rule_count count = {.is_declared = is_adblock};
    bool has_begun = false, has_bullet = false;
    for (struct span line; signs.lines < SAMPLE_LINES && input_next_filled_line(&sample, &line);) {
        if (line.length > JSON_LINE_BYTES && is_one_of(line.data[0], "{[")) {
            line.length = JSON_LINE_BYTES;
        }
        enum line_kind kind = line_kind_of(input->reading, line);
        // Below a bullet, "#" starts a heading in Markdown and no comment.
        if (kind == LINE_COMMENT && !(has_bullet && line.data[0] == '#')) {
            continue;
        }
        bool defangs = indicators_has_defanged(input->reading, line);
        bool is_outside =
            sample.line < layout->header_line || span_find(line, layout->separator) == line.length;
        bool is_bare_title =
            !is_one_of(line.data[0], "#=") && !is_one_of(line.data[line.length - 1], ".:");
        // The header and headings that a list may have do not make it a report.
        bool is_usual = has_begun ? section_reason_to_skip(section_under(line), FOR_THREATS) != NULL
                                  : is_bare_title && role_is_plain_address(line);
        bool is_prose = (kind == LINE_PROSE || kind == LINE_COMMENT) && !is_usual;
        has_begun |= defangs || kind == LINE_LISTED || is_one_of(line.data[0], "{[");
        has_bullet = is_one_of(line.data[0], "-*") && !span_starts_with(line, SPAN("*."));
        signs.lines += !cell_is_hash(line) && !line_is_comment(line);
        signs.listed += kind == LINE_LISTED;
        signs.bulleted += has_bullet;
        signs.defanged += defangs;
        signs.defanged_outside_rows += defangs && is_outside;
        signs.prose_outside_rows += is_prose && is_outside;
        signs.prose_within += is_prose && has_begun;
        struct span rest = line;
        signs.has_json_key |= !span_take(&rest, '"').length && span_take(&rest, '"').length &&
                              span_starts_with(rest, SPAN(":"));
        if (is_prose && !has_begun) {
            signs.has_only_title = !signs.prose_above++ && is_bare_title;
        }
        if (kind == LINE_LISTED) {
            count_rule(&signs, &count, line, input->reading->stored_plan);
        }
        if (kind == LINE_LISTED && !defangs) {
            count_plain(&signs, &sample, line);
        }
    }
    if (resolver_is_dead_end(signs.sinkhole) ||
        (!count.has_stored_sinkhole &&
         (count.answers_differ || count.answers * 3 <= signs.lines))) {
        signs.sinkhole = SPAN("");
        count.rules -= count.live_hosts;
    }
    if (!count.is_declared && count.rules * 2 <= signs.lines) {
        signs.rule_format = FORMAT_LINES;
    }
    return signs;
}
