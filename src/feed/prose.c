// Analysts' reports. What they defang is a threat; the links and names around it are not.
#include "feed/cell.h"
#include "feed/formats.h"
#include "feed/words.h"

enum {
    LONGEST_HEADING_WORDS = 6,
    SHORTEST_SENTENCE_WORDS = 5,
};

enum section {
    SECTION_NONE, // not a heading
    SECTION_OTHER,
    SECTION_INDICATORS,
    SECTION_REFERENCES,
};

// The indicator within a token of running text, such as "(hxxp://one[.]example/a)."
static struct span without_punctuation(struct span token) {
    while (token.length && is_one_of(token.data[0], "(<\"'`*|")) {
        token = span_from(token, 1);
    }
    while (token.length && is_one_of(token.data[token.length - 1], ".,;:!?)>\"'`*|")) {
        token.length--;
    }
    return cell_unwrap(token);
}

struct tokens {
    size_t words, entries, defanged;
};

static struct tokens count_tokens(struct reading *reading, struct span line) {
    struct tokens count = {0};
    struct entry entry;
    for (struct span token; (token = cell_next_token(&line)).length;) {
        bool is_entry = reading_is_entry(reading, without_punctuation(token), &entry);
        count.entries += is_entry;
        count.defanged += is_entry && entry.was_defanged;
        count.words += !is_entry;
    }
    return count;
}

static enum section section_of(struct span line, struct tokens count) {
    bool is_in_capitals = true;
    for (size_t i = 0; i < line.length; i++) {
        is_in_capitals &= line.data[i] < 'a' || line.data[i] > 'z';
    }
    bool is_marked = line.data[0] == '#' || span_ends_with(line, SPAN(":")) || is_in_capitals;
    if (count.entries || count.words > (is_marked ? LONGEST_HEADING_WORDS : 3) ||
        is_one_of(line.data[0], "-=") || cell_is_hash(line)) {
        return SECTION_NONE;
    }
    if (words_any(line, " references reference sources reading acknowledgements credits legitimate "
                        "benign positives ")) {
        return SECTION_REFERENCES;
    }
    if (words_any(line, " indicators ioc iocs urls domains hosts ips addresses c2 ")) {
        return SECTION_INDICATORS;
    }
    return is_marked ? SECTION_OTHER : SECTION_NONE;
}

// Whether the line starts as a line of a list does.
static bool is_listed(struct reading *reading, struct span line) {
    return cell_is_entry(reading, cell_without_lead_in(reading, line), NULL);
}

struct survey {
    size_t sentences, defanged, plain; // lines; `plain` ones list something not defanged
    bool has_references;
};

static struct survey survey_of(const struct input *input) {
    struct survey survey = {0};
    struct input sample = input_sample(input);
    enum section section = SECTION_OTHER;
    for (struct span line; input_next_filled_line(&sample, &line) && sample.line < SURVEY_LINES;) {
        if (lines_is_comment(line) && !span_starts_with(line, SPAN("## "))) {
            continue;
        }
        struct tokens count = count_tokens(input->reading, cell_without_comment(line));
        enum section heading = section_of(line, count);
        section = heading ? heading : section;
        bool listed = is_listed(input->reading, line);
        // A list may have a title, which ends in no full stop.
        bool is_title =
            !survey.plain && !survey.defanged && !count.entries && !span_ends_with(line, SPAN("."));
        survey.sentences +=
            !listed && !is_title && line.data[0] != '#' && count.words >= SHORTEST_SENTENCE_WORDS;
        survey.defanged += count.defanged > 0;
        survey.plain += listed && !count.defanged && section != SECTION_REFERENCES;
        survey.has_references |= listed && section == SECTION_REFERENCES;
    }
    return survey;
}

static bool is_mostly_plain(struct survey survey) {
    return survey.plain > survey.defanged && survey.plain > survey.sentences;
}

bool prose_is_report(const struct input *input) {
    struct survey survey = survey_of(input);
    return survey.has_references || (survey.sentences && !is_mostly_plain(survey));
}

static bool add_defanged(struct reading *reading, uint64_t number, struct span line) {
    struct entry entry;
    bool ok = true;
    for (struct span token; ok && (token = cell_next_token(&line)).length;) {
        token = without_punctuation(token);
        if (reading_is_entry(reading, token, &entry)) {
            ok = entry.was_defanged ? cell_add(reading, reading_item(reading, number, token))
                                    : reading_skip(reading, number, token, "not defanged");
        }
    }
    return ok;
}

bool prose_read(struct input *input) {
    struct reading *reading = input->reading;
    struct survey survey = survey_of(input);
    enum section section = SECTION_OTHER;
    bool ok = true;
    for (struct span line; ok && input_next_filled_line(input, &line);) {
        struct tokens count = count_tokens(reading, line);
        enum section heading = section_of(line, count);
        section = heading ? heading : section;
        if (!count.entries || line.data[0] == '#') {
            continue;
        }
        // An author who defangs does so for every threat.
        bool trusts_plain =
            is_mostly_plain(survey) || (section == SECTION_INDICATORS && !survey.defanged);
        if (section == SECTION_REFERENCES && !count.defanged) {
            ok = reading_skip(reading, input->line, line, "a reference");
        } else if (section == SECTION_REFERENCES && is_listed(reading, line)) {
            ok = reading_add_allowed(reading, input->line, line);
        } else if (trusts_plain && !count.defanged && is_listed(reading, line)) {
            ok = cell_add(reading, reading_item(reading, input->line, line));
        } else {
            ok = add_defanged(reading, input->line, line);
        }
    }
    return reading->status == FEED_OK;
}
