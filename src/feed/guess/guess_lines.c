#include "feed/formats/adblock.h"
#include "feed/formats/formats.h"
#include "feed/formats/resolver.h"
#include "feed/formats/rpz.h"
#include "feed/guess/guess.h"
#include "feed/values/cell.h"

#include <stdio.h>

static bool next_content_line(struct input *sample, size_t *count, struct span *line) {
    while (*count < SAMPLE_LINES && input_next_filled_line(sample, line)) {
        if (!line_is_comment(*line)) {
            ++*count;
            return true;
        }
    }
    return false;
}

// The stored sinkhole, or the address in every resolver rule of the sample.
static struct span shared_answer(struct input sample) {
    struct span answer = SPAN(""), line;
    struct resolver_rule rule;
    size_t rules = 0, others = 0, count = 0;
    while (next_content_line(&sample, &count, &line)) {
        // A name without a dot is the machine's own.
        if (resolver_parse_rule(line, &rule) && !rule.is_forwarded && rule.answer.length &&
            span_find(rule.names, '.') < rule.names.length &&
            !span_starts_with(rule.names, SPAN("localhost"))) {
            if (plan_has_sinkhole(sample.reading->stored_plan, rule.answer)) {
                return rule.answer;
            }
            others += rules++ && !span_equals(answer, rule.answer);
            answer = rule.answer;
        }
    }
    return !others && rules * 3 > count && !resolver_is_dead_end(answer) ? answer : SPAN("");
}

static enum format syntax_of(struct span line, struct span sinkhole) {
    struct resolver_rule rule;
    if (adblock_is_rule(line) || rpz_is_zone_line(line)) {
        return adblock_is_rule(line) ? FORMAT_ADBLOCK : FORMAT_RPZ;
    }
    // "203.0.113.5 name" may as well be two columns.
    return resolver_parse_rule(line, &rule) &&
                   (rule.format != FORMAT_HOSTS || resolver_is_dead_end(rule.answer) ||
                    span_equals(rule.answer, sinkhole))
               ? rule.format
               : FORMAT_LINES;
}

enum format guess_rule_format(const struct input *input, struct plan *plan) {
    struct input sample = input_sample(input);
    struct span sinkhole = shared_answer(sample), line;
    snprintf(plan->sinkhole, sizeof plan->sinkhole, "%.*s", (int)sinkhole.length, sinkhole.data);
    if (span_starts_with_any_case(span_trim(sample.text), SPAN("[adblock"))) {
        return FORMAT_ADBLOCK;
    }
    enum format format = FORMAT_LINES;
    size_t rules = 0, count = 0;
    while (next_content_line(&sample, &count, &line)) {
        enum format syntax = syntax_of(line, sinkhole);
        if (syntax == FORMAT_RPZ && count == 1) {
            return syntax;
        }
        rules += syntax != FORMAT_LINES;
        format = syntax == FORMAT_LINES ? format : syntax;
    }
    return rules * 2 > count ? format : FORMAT_LINES;
}

// Whether the text holds a URL or host that could be the threat, in place of the `first` before it.
static bool holds_rival(struct reading *reading, struct span text, const struct entry *first) {
    struct entry later;
    for (struct span token; !first->was_defanged && (token = cell_next_token(&text)).length;) {
        if (cell_is_entry(reading, token, &later) &&
            (later.had_scheme || (entry_is_host(first) && !later.is_address))) {
            return true;
        }
    }
    return false;
}

// As in "bank.example phishing sites" above a blank line, or "feed.example is down" alone.
static bool is_title(struct input below, const struct entry *first, struct span rest) {
    struct span next_line, words = rest, word = cell_next_token(&words);
    return !first->had_scheme && !first->was_defanged && !first->is_address &&
           entry_is_host(first) && words.length && rest.data[0] == ' ' &&
           ascii_is_letter(word.data[0]) && span_find(word, '.') == word.length &&
           !(input_next_line(&below, &next_line) && span_trim(next_line).length);
}

bool guess_list(const struct input *input, struct plan *plan) {
    struct reading *reading = input->reading;
    struct input sample = input_sample(input);
    size_t count = 0, listed = 0, paired = 0, bulleted = 0;
    struct span line, example = SPAN("");
    uint64_t example_line = 0;
    while (next_content_line(&sample, &count, &line)) {
        bulleted += line.length > 1 && is_one_of(line.data[0], "-*") && line.data[1] != '.';
        struct span rest = cell_without_lead_in(reading, cell_without_comment(line));
        struct entry first;
        if (!cell_is_entry(reading, cell_next_token(&rest), &first)) {
            continue;
        }
        listed++;
        if (count == 1 && is_title(sample, &first, rest)) {
            plan->header_line = sample.line;
        }
        if (holds_rival(reading, rest, &first) && !paired++) {
            example = line;
            example_line = sample.line;
        }
    }
    plan->has_bullets = bulleted * 2 > listed && bulleted > 1;
    return paired * 2 <= listed || reading->purpose != FOR_THREATS ||
           reading_fail(reading, FEED_AMBIGUOUS, example_line,
                        "lines hold several URLs or hosts, as in \"%.*s\"; give --column NUMBER to "
                        "read one of them, or --format lines to list them all",
                        reading_excerpt_length(example), example.data);
}
