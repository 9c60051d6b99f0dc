// Analysts' reports. What they defang is a threat; the links and names around it are not.
#include "feed/formats/formats.h"
#include "feed/guess/roles.h"
#include "feed/guess/verdicts.h"
#include "feed/guess/words.h"
#include "feed/values/cell.h"
#include "feed/values/indicators.h"

enum {
    LONGEST_HEADING_WORDS = 6,
    SHORTEST_SENTENCE_WORDS = 5,
};

enum section {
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

// One line of a report, and where in the report it stands.
struct passage {
    struct span text;
    size_t words, entries, defanged; // its tokens
    bool is_listed;                  // it starts as a line of a list does
    bool is_sentence, is_reference;
    enum section section;
    bool is_under_hash; // the heading may be no more than a comment in a plain list
};

static void count_tokens(struct reading *reading, struct passage *passage) {
    passage->words = passage->entries = passage->defanged = 0;
    struct entry entry;
    for (struct span token, rest = passage->text; (token = cell_next_token(&rest)).length;) {
        bool is_entry = reading_is_entry(reading, without_punctuation(token), &entry);
        passage->entries += is_entry;
        passage->defanged += is_entry && entry.was_defanged;
        passage->words += !is_entry;
    }
}

static void follow_heading(struct passage *passage) {
    struct span line = passage->text;
    bool is_in_capitals = true;
    for (size_t i = 0; i < line.length; i++) {
        is_in_capitals &= line.data[i] < 'a' || line.data[i] > 'z';
    }
    bool is_marked = line.data[0] == '#' || span_ends_with(line, SPAN(":")) || is_in_capitals;
    if (passage->entries || passage->words > (is_marked ? LONGEST_HEADING_WORDS : 3) ||
        is_one_of(line.data[0], "-=") || cell_is_hash(line)) {
        return;
    }
    enum role role = role_of_name(line);
    // A stray word in a plain list must not hide the lines below it.
    if (verdict_heads_good_sites(line) || words_all(line, " reference sources further reading ") ||
        (is_marked &&
         (role == ROLE_ALLOWED || words_any(line, " references reference sources reading ")))) {
        passage->section = SECTION_REFERENCES;
    } else if (role == ROLE_ADDRESS || role == ROLE_THREAT || words_category(line)) {
        passage->section = SECTION_INDICATORS;
    } else if (is_marked) {
        passage->section = SECTION_OTHER;
    } else {
        return;
    }
    passage->is_under_hash = line.data[0] == '#';
}

// Start from a zeroed passage.
static bool next_passage(struct input *input, struct passage *passage) {
    while (input_next_filled_line(input, &passage->text)) {
        passage->text = cell_without_comment(passage->text);
        count_tokens(input->reading, passage);
        follow_heading(passage);
        if (lines_is_comment(passage->text)) {
            continue;
        }
        struct span item = cell_without_lead_in(input->reading, passage->text);
        bool has_bullet = item.length < passage->text.length;
        passage->is_listed = cell_is_entry(input->reading, item, NULL);
        passage->is_sentence = !passage->is_listed && passage->words >= SHORTEST_SENTENCE_WORDS;
        if (passage->is_sentence && passage->section == SECTION_REFERENCES &&
            span_ends_with(passage->text, SPAN("."))) {
            passage->section = SECTION_OTHER;
        }
        passage->is_reference = passage->is_listed && passage->section == SECTION_REFERENCES &&
                                (has_bullet || !passage->is_under_hash);
        return true;
    }
    return false;
}

struct survey {
    size_t sentences, defanged, plain; // lines; `plain` ones list something not defanged
    bool has_references;
};

static struct survey survey_of(const struct input *input) {
    struct survey survey = {0};
    struct input sample = input_sample(input);
    struct passage passage = {0};
    while (sample.line < SURVEY_LINES && next_passage(&sample, &passage)) {
        // A list may have a title, which ends in no full stop.
        bool is_title = !survey.plain && !survey.defanged && !passage.entries &&
                        !span_ends_with(passage.text, SPAN("."));
        survey.sentences += passage.is_sentence && !is_title;
        survey.defanged += passage.defanged > 0;
        survey.plain += passage.is_listed && !passage.defanged && !passage.is_reference;
        survey.has_references |= passage.is_reference;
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
            ok = entry.was_defanged ? indicators_add(reading, reading_item(reading, number, token))
                                    : reading_skip(reading, number, token, "not defanged");
        }
    }
    return ok;
}

// Whether a line that is not defanged names a threat all the same.
static bool is_plain_threat(struct reading *reading, const struct passage *passage,
                            struct survey survey) {
    struct entry entry;
    if (passage->defanged ||
        !cell_is_entry(reading, cell_without_lead_in(reading, passage->text), &entry)) {
        return false;
    }
    // A link to further reading has a scheme, and a name in a sentence has words after it.
    return is_mostly_plain(survey) || (!entry.had_scheme && passage->words <= 1) ||
           (passage->section == SECTION_INDICATORS && !survey.defanged);
}

bool prose_read(struct input *input) {
    struct reading *reading = input->reading;
    struct survey survey = survey_of(input);
    bool ok = true;
    for (struct passage passage = {0}; ok && next_passage(input, &passage);) {
        if (passage.is_reference) {
            ok = reading_skip(reading, input->line, passage.text, "a reference, or a good site");
        } else if (is_plain_threat(reading, &passage, survey)) {
            ok = indicators_add(reading, reading_item(reading, input->line, passage.text));
        } else {
            ok = add_defanged(reading, input->line, passage.text);
        }
    }
    return reading->status == FEED_OK;
}
