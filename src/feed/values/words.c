#include "feed/values/words.h"

enum {
    LONGEST_WORD = 24,
    SHORTEST_STEM = 4,
};

static bool is_word_byte(char c) {
    return ascii_is_letter(c) || ascii_is_digit(c) || (uint8_t)c >= 0x80;
}

static bool is_capital(char c) {
    return ascii_lower(c) != c;
}

// Capitals, or their absence, can hide where a word starts: "TARGETURL", "alloweddomains".
static size_t length_of_ending(struct span word) {
    static const char *const endings[] = {"url", "urls", "domain", "domains"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct span ending = span_of(endings[i]);
        if (word.length >= SHORTEST_STEM + ending.length &&
            span_equals_any_case(span_from(word, word.length - ending.length), ending)) {
            return ending.length;
        }
    }
    return 0;
}

struct span words_next(struct span *rest) {
    while (rest->length && !is_word_byte(rest->data[0])) {
        *rest = span_from(*rest, 1);
    }
    size_t length = rest->length > 0;
    while (length < rest->length && is_word_byte(rest->data[length])) {
        // A capital starts a word after two small letters, which keeps "IoC" whole.
        if (length >= 2 && is_capital(rest->data[length]) && !is_capital(rest->data[length - 1]) &&
            (length > 2 || !is_capital(rest->data[0]))) {
            break;
        }
        length++;
    }
    length -= length_of_ending(span_first(*rest, length));
    struct span word = span_first(*rest, length);
    *rest = span_from(*rest, length);
    return word;
}

bool words_is(struct span word, const char *vocabulary) {
    if (!word.length || word.length > LONGEST_WORD) {
        return false;
    }
    char padded[LONGEST_WORD + sizeof "  "] = " ";
    for (size_t i = 0; i < word.length; i++) {
        if ((uint8_t)word.data[i] <= ' ') {
            return false;
        }
        padded[1 + i] = ascii_lower(word.data[i]);
    }
    padded[1 + word.length] = ' ';
    return strstr(vocabulary, padded) != NULL;
}

bool words_any(struct span text, const char *vocabulary) {
    for (struct span word; (word = words_next(&text)).length;) {
        if (words_is(word, vocabulary)) {
            return true;
        }
    }
    return false;
}

bool words_all(struct span text, const char *vocabulary) {
    struct span word = words_next(&text);
    while (words_is(word, vocabulary)) {
        word = words_next(&text);
        if (!word.length) {
            return true;
        }
    }
    return false;
}

enum category words_category(struct span text) {
    static const char *const vocabularies[CATEGORY_COUNT] = {
        [CATEGORY_SCAM] = " scam scams fraud fraudulent fake drainer ",
        [CATEGORY_PHISHING] = " phishing phish smishing phishtank openphish ",
        [CATEGORY_MALWARE] = " malware botnet c2 ransomware trojan rat stealer infostealer payload "
                             "exploit virus spyware backdoor urlhaus threatfox ",
    };
    enum category found = CATEGORY_OTHER;
    for (struct span word; (word = words_next(&text)).length;) {
        for (enum category category = CATEGORY_SCAM; category < CATEGORY_COUNT; category++) {
            found = words_is(word, vocabularies[category]) ? category : found;
        }
    }
    return found;
}
