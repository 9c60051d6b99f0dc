#include "feed/formats/stix_pattern.h"

#include "core/url/escape.h"
#include "feed/values/words.h"

enum {
    MAX_NESTING = 32
};

// From the widest to the narrowest.
enum narrowness {
    NARROWS_NOTHING, // a port, a type
    NARROWS_TO_SOURCE,
    NARROWS_TO_ADDRESS,
    NARROWS_TO_HOST,
    NARROWS_TO_URL,
    NARROWS_FURTHER, // to what a list cannot hold
};

struct pattern_reader {
    struct span token, rest; // the token is empty at the end
    struct buffer *sites;
    int nesting;
};

static bool is_sign(char c) {
    return is_one_of(c, "=!<>");
}

// A token is a bracket, a comma, a run of signs, or a word with any quoted parts: url:value, 'a b'.
static void advance(struct pattern_reader *reader) {
    struct span text = span_trim(reader->rest);
    size_t length = 0;
    if (text.length && is_one_of(text.data[0], "[](),")) {
        length = 1;
    } else {
        bool is_signs = text.length && is_sign(text.data[0]), in_quotes = false;
        for (; length < text.length; length++) {
            char c = text.data[length];
            // The brackets of resolves_to_refs[*].value are part of the word.
            bool is_index =
                c == '[' || (c == ']' && span_starts_with(span_from(text, length), SPAN("].")));
            if (!in_quotes && !is_index &&
                (is_sign(c) != is_signs || (uint8_t)c <= ' ' || is_one_of(c, "](),"))) {
                break;
            }
            if (in_quotes && c == '\\' && length + 1 < text.length) {
                length++;
            }
            in_quotes ^= c == '\'';
        }
    }
    reader->token = span_first(text, length);
    reader->rest = span_from(text, length);
}

static bool is_at(const struct pattern_reader *reader, const char *token) {
    return span_equals_any_case(reader->token, span_of(token));
}

static bool is_at_and(const struct pattern_reader *reader) {
    return is_at(reader, "and") || is_at(reader, "followedby");
}

static bool is_at_operand_end(const struct pattern_reader *reader) {
    return !reader->token.length || is_at_and(reader) || is_at(reader, "or") ||
           is_at(reader, "]") || is_at(reader, ")");
}

static void append_literal(struct buffer *sites, struct span literal) {
    for (size_t i = 1; i + 1 < literal.length; i++) {
        if (literal.data[i] == '\\') {
            i++;
        }
        buffer_append_byte(sites, literal.data[i]);
    }
    buffer_append_byte(sites, '\n');
}

static enum narrowness narrowness_of_site(struct span property) {
    static const struct {
        const char *ending;
        enum narrowness narrowness;
    } properties[] = {
        {"url:value", NARROWS_TO_URL},           {"domain-name:value", NARROWS_TO_HOST},
        {"ipv4-addr:value", NARROWS_TO_ADDRESS}, {"ipv6-addr:value", NARROWS_TO_ADDRESS},
        {"dst_ref.value", NARROWS_TO_ADDRESS},   {"src_ref.value", NARROWS_TO_SOURCE},
    };
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (span_ends_with(property, span_of(properties[i].ending))) {
            return properties[i].narrowness;
        }
    }
    return NARROWS_NOTHING;
}

// url:value = 'x'    url:value IN ('x', 'y')    file:name NOT LIKE 'x'
static enum narrowness read_comparison(struct pattern_reader *reader) {
    struct span property = reader->token;
    advance(reader);
    bool is_equality = is_at(reader, "=") || is_at(reader, "in");
    enum narrowness narrowness = is_equality ? narrowness_of_site(property) : NARROWS_NOTHING;
    for (bool in_set = false; reader->token.length && (in_set || !is_at_operand_end(reader));
         advance(reader)) {
        in_set = is_at(reader, "(") || (in_set && !is_at(reader, ")"));
        if (narrowness != NARROWS_NOTHING && reader->token.data[0] == '\'') {
            append_literal(reader->sites, reader->token);
        }
    }
    // Beside such a condition, a site may be a good one that malware merely visits.
    bool is_other_subject =
        words_any(property, " file process email registry mutex user url request ");
    return narrowness == NARROWS_NOTHING && is_other_subject ? NARROWS_FURTHER : narrowness;
}

static enum narrowness read_alternatives(struct pattern_reader *reader);

static enum narrowness read_operand(struct pattern_reader *reader) {
    if (reader->nesting == MAX_NESTING || !(is_at(reader, "[") || is_at(reader, "("))) {
        return read_comparison(reader);
    }
    reader->nesting++;
    advance(reader);
    enum narrowness narrowness = read_alternatives(reader);
    reader->nesting--;
    // The closing bracket, and a qualifier such as WITHIN 5 SECONDS.
    do {
        advance(reader);
    } while (!is_at_operand_end(reader));
    return narrowness;
}

static enum narrowness read_conjunction(struct pattern_reader *reader) {
    struct buffer *sites = reader->sites;
    size_t start = sites->length;
    enum narrowness narrowest = read_operand(reader);
    while (is_at_and(reader)) {
        advance(reader);
        size_t middle = sites->length;
        enum narrowness narrowness = read_operand(reader);
        if (narrowness < narrowest) {
            sites->length = middle;
        } else if (narrowness > narrowest && middle > start) {
            memmove(sites->data + start, sites->data + middle, sites->length - middle);
            sites->length -= middle - start;
        }
        narrowest = narrowness > narrowest ? narrowness : narrowest;
    }
    return narrowest;
}

static enum narrowness read_alternatives(struct pattern_reader *reader) {
    enum narrowness widest = read_conjunction(reader);
    while (is_at(reader, "or")) {
        advance(reader);
        enum narrowness narrowness = read_conjunction(reader);
        widest = narrowness < widest ? narrowness : widest;
    }
    return widest;
}

void stix_pattern_find_sites(struct span pattern, struct buffer *sites) {
    struct pattern_reader reader = {.rest = pattern, .sites = sites};
    advance(&reader);
    read_alternatives(&reader);
}
