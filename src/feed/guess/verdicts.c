#include "feed/guess/verdicts.h"

#include "feed/guess/words.h"

#define BAD_WORDS                                                                                  \
    " bad malicious suspicious dangerous unsafe threat threats block blocked blacklist "           \
    "blacklisted blocklist deny denied denylist "
#define NEGATIONS " no not non "
#define GOOD_HEADINGS                                                                              \
    " allow allowed allowlist allowlisted white whitelist whitelisted legitimate benign "          \
    "exceptions references positives "

static bool has_bad_word(struct span label) {
    return words_category(label) || words_any(label, BAD_WORDS);
}

// "Not blocked" and "no longer malicious" are left alone: the threat may be real.
static bool is_denied(struct span label) {
    return words_is(words_next(&label), NEGATIONS) && has_bad_word(label) &&
           words_all(label, " a phishing phish malware scam fraud malicious threat threats found "
                            "detected ");
}

bool verdict_is_harmless(struct span label) {
    return words_is(label, " benign legitimate legit good safe clean harmless allow allowed permit "
                           "permitted allowlist allowlisted whitelist whitelisted revoked expired "
                           "removed deleted delisted unblocked fp ") ||
           is_denied(label) || (words_any(label, " false ") && words_any(label, " positive "));
}

bool verdict_is_bad(struct span label) {
    return has_bad_word(label) && !verdict_is_harmless(label);
}

bool verdict_is_false_positive(struct span text) {
    return words_is(words_next(&text), " false ") && words_all(text, " positive ");
}

bool verdict_heads_good_sites(struct span heading) {
    return words_all(heading, GOOD_HEADINGS "false list listed sites domains hosts urls links ") &&
           words_any(heading, GOOD_HEADINGS) && span_find(heading, '.') == heading.length;
}
