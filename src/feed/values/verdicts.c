#include "feed/values/verdicts.h"

#include "feed/values/words.h"

#define BAD_WORDS                                                                                  \
    " bad malicious suspicious dangerous unsafe threat threats block blocked blacklist "           \
    "blacklisted blocklist deny denied denylist "
#define GOOD_WORDS                                                                                 \
    " allow allowed allowlist allowlisted white whitelist whitelisted legitimate benign "

static bool has_bad_word(struct span label) {
    return words_category(label) || words_any(label, BAD_WORDS);
}

// "Not blocked" and "no longer malicious" are left alone: the threat may be real.
static bool is_denied(struct span label) {
    return words_is(words_next(&label), " no not non ") && has_bad_word(label) &&
           words_all(label, " a phishing phish malware scam fraud malicious threat threats found "
                            "detected ");
}

bool verdict_is_harmless(struct span label) {
    return words_is(label, GOOD_WORDS
                    "legit good safe clean harmless permit permitted revoked expired "
                    "remove removed delete deleted delist delisted unblock unblocked fp ") ||
           is_denied(label) || (words_any(label, " false ") && words_any(label, " positive "));
}

bool verdict_is_bad(struct span label) {
    return has_bad_word(label) && !verdict_is_harmless(label);
}

bool verdict_is_false_positive(struct span text) {
    return span_equals_any_case(words_next(&text), SPAN("false")) && words_all(text, " positive ");
}

enum section section_under(struct span heading) {
    enum section section = SECTION_OTHER;
    if (span_find(heading, '.') < heading.length) {
        return section;
    }
    for (struct span word; (word = words_next(&heading)).length;) {
        if (span_starts_with_any_case(word, SPAN("reference"))) {
            section = SECTION_REFERENCES;
        } else if (words_is(word, GOOD_WORDS "exceptions positives ")) {
            section = SECTION_ALLOWED;
        } else if (words_is(word, BAD_WORDS)) {
            section = SECTION_BLOCKED;
        } else if (!words_is(word, " false list listed sites domains hosts urls links ")) {
            return SECTION_OTHER;
        }
    }
    return section;
}

const char *section_reason_to_skip(enum section section, enum purpose purpose) {
    if (purpose == FOR_ALLOWED_SITES && section == SECTION_BLOCKED) {
        return REASON_BLOCKED;
    }
    return purpose == FOR_THREATS && (section == SECTION_REFERENCES || section == SECTION_ALLOWED)
               ? "a reference, or a good site"
               : NULL;
}
