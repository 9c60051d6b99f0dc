#include "core/links/word.h"

#include "core/base/scan.h"
#include "core/links/references.h"
#include "core/url/defang.h"

static bool is_boundary(char c) {
    return (uint8_t)c <= ' ' || c == '"' || c == '<' || c == '>' || c == '`';
}

// The first boundary from `at`, or byte that may start an escape or end a defanged scheme.
static size_t next_stop(struct span source, size_t at) {
    for (; at < source.length; at += CHUNK_BYTES) {
        unsigned overlap;
        chunk c = chunk_at(source, at, &overlap);
        chunk boundaries = (chunk)((c <= ' ') | (c == '"') | ((c | 2) == '>') | (c == '`'));
        chunk escapes = (chunk)((c == '&') | (c == '\\') | (c == '(') | ((c | 0x20) == '{'));
        uint32_t stops = MASK(boundaries | escapes | (chunk)(c == ':')) >> overlap;
        if (stops) {
            return at + (size_t)__builtin_ctz(stops);
        }
    }
    return source.length;
}

struct rewrite {
    size_t length; // of what it replaces; 0 for no rewrite
    struct span plain;
    bool is_defanging;
    char character[UTF8_MAX_BYTES];
};

// A mark may have a blank before it, as in "one [.] example".
static bool may_start_mark(struct span rest) {
    return rest.data[0] == ' ' ? rest.length > 1 && is_one_of(rest.data[1], "[({")
                               : is_one_of(rest.data[0], DEFANGED_MARK_STARTS);
}

static bool find_rewrite(struct span rest, struct rewrite *rewrite) {
    struct defanged mark = may_start_mark(rest) ? defanged_mark_at(rest) : (struct defanged){0};
    rewrite->length = mark.length;
    rewrite->plain = mark.plain;
    rewrite->is_defanging = rewrite->length > 0;
    if (!rewrite->length && (rest.data[0] == '&' || rest.data[0] == '\\')) {
        uint32_t character = 0;
        rewrite->length = reference_at(rest, &character);
        bool is_blank = character < 0x80 && character != '\t' && is_boundary((char)character);
        rewrite->plain = (struct span){rewrite->character,
                                       utf8_write(rewrite->character, is_blank ? ' ' : character)};
    }
    return rewrite->length > 0;
}

// Whether the colon at `at` follows a scheme other than the usual ones, such as "hxxp".
static bool ends_unusual_scheme(struct span source, size_t start, size_t at) {
    struct span before = {source.data + start, at - start};
    return span_starts_with(span_from(source, at), SPAN(":/")) &&
           !span_ends_with(before, SPAN("https")) && !span_ends_with(before, SPAN("http"));
}

static void append(struct buffer *plain, struct buffer *origins, struct span text, size_t origin,
                   bool is_defanged) {
    uint32_t value = (uint32_t)origin * 2 + (is_defanged ? 1 : 0);
    buffer_append_span(plain, text);
    for (size_t i = 0; i < text.length; i++) {
        buffer_append(origins, &value, sizeof value);
    }
}

static struct word rewritten_word(struct span source, size_t start, struct buffer *plain,
                                  struct buffer *origins) {
    plain->length = origins->length = 0;
    size_t at = start;
    while (at < source.length) {
        struct span rest = span_from(source, at);
        struct rewrite rewrite = {0};
        char first = ascii_lower(rest.data[0]);
        if (first == 'h' || first == 'f') {
            struct defanged scheme = defanged_scheme_at(rest);
            rewrite =
                (struct rewrite){scheme.length, scheme.plain, .is_defanging = scheme.length > 0};
        } else if (!ascii_is_alphanumeric(first)) {
            find_rewrite(rest, &rewrite);
        }
        if (!rewrite.length && is_boundary(rest.data[0])) {
            break;
        }
        append(plain, origins, rewrite.length ? rewrite.plain : span_first(rest, 1), at,
               rewrite.is_defanging);
        at += rewrite.length ? rewrite.length : 1;
    }
    uint32_t end = (uint32_t)at * 2;
    buffer_append(origins, &end, sizeof end);
    bool has_memory = !plain->failed && !origins->failed;
    return (struct word){has_memory ? buffer_span(plain) : SPAN(""), start, at,
                         BUFFER_ITEMS(origins, uint32_t)};
}

static bool is_blank_of_mark(struct span source, size_t at) {
    struct span rest = span_from(source, at);
    return may_start_mark(rest) && defanged_mark_at(rest).length;
}

static size_t word_start(struct span source, size_t at, size_t floor) {
    while (at > floor && (!is_boundary(source.data[at - 1]) || is_blank_of_mark(source, at - 1))) {
        at--;
    }
    return at;
}

struct word word_around(struct span source, size_t anchor, size_t floor, struct buffer *plain,
                        struct buffer *origins) {
    size_t start = word_start(source, anchor, floor);
    size_t at = next_stop(source, start);
    for (; at < source.length; at = next_stop(source, at + 1)) {
        struct rewrite rewrite;
        if (source.data[at] == ':' ? ends_unusual_scheme(source, start, at)
                                   : find_rewrite(span_from(source, at), &rewrite)) {
            return rewritten_word(source, start, plain, origins);
        }
        if (is_boundary(source.data[at])) {
            break;
        }
    }
    return (struct word){{source.data + start, at - start}, start, at, NULL};
}

bool word_is_defanged(const struct word *word, size_t start, size_t end) {
    for (size_t i = start; word->origins && i < end; i++) {
        if (word->origins[i] % 2) {
            return true;
        }
    }
    return false;
}
