#include "feed/values/cell.h"

#include "core/base/scan.h"
#include "feed/values/roles.h"
#include "feed/values/words.h"

#include <strings.h>

static bool is_blank(char c) {
    return (uint8_t)c <= ' ';
}

// The blanks in "one [.] example" belong to its defanging.
static bool ends_token(struct span text, size_t offset) {
    const struct span mark = SPAN(" [.]");
    return is_blank(text.data[offset]) && !span_starts_with(span_from(text, offset), mark) &&
           !span_ends_with(span_first(text, offset), mark);
}

struct span cell_next_token(struct span *rest) {
    while (rest->length && is_blank(rest->data[0])) {
        *rest = span_from(*rest, 1);
    }
    size_t length = 0;
    while (length < rest->length && !ends_token(*rest, length)) {
        length++;
    }
    struct span token = span_first(*rest, length);
    *rest = span_from(*rest, length);
    return token;
}

size_t cell_token_count(struct span text) {
    size_t count = 0;
    while (cell_next_token(&text).length) {
        count++;
    }
    return count;
}

bool cell_is_same_name(struct span a, struct span b) {
    return a.length == b.length && strncasecmp(a.data, b.data, a.length) == 0;
}

bool cell_ends_open(struct span url) {
    return url.length && is_one_of(url.data[url.length - 1], "/?&=");
}

static struct span unwrap_once(struct span token) {
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"`", "`"},  {"<", ">"},
                                           {"(", ")"},   {"“", "”"}, {"**", "**"}};
    static const char *const invisibles[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    struct span bare = token;
    if (bare.length > 1 && is_one_of(bare.data[bare.length - 1], ",;")) {
        bare.length--;
    }
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct span open = span_of(pairs[i][0]), close = span_of(pairs[i][1]);
        if (span_starts_with(bare, open) && span_ends_with(span_from(bare, open.length), close)) {
            return (struct span){bare.data + open.length, bare.length - open.length - close.length};
        }
    }
    // Bullets, and how match patterns and proxy rules say "any scheme" and "any subdomain".
    static const char *const prefixes[] = {"•", "–", "·", "*://", "+."};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        span_skip(&token, span_of(prefixes[i]));
    }
    for (size_t i = 0; i < COUNT_OF(invisibles); i++) {
        struct span mark = span_of(invisibles[i]);
        span_skip(&token, mark);
        token.length -= span_ends_with(token, mark) ? mark.length : 0;
    }
    return token;
}

struct span cell_unwrap(struct span token) {
    size_t length;
    do {
        length = token.length;
        token = span_trim(unwrap_once(token));
    } while (token.length < length);
    return token;
}

struct span cell_without_comment(struct span text) {
    if (span_find(text, ' ') == text.length && span_find(text, '\t') == text.length) {
        return text;
    }
    for (size_t i = 1; i < text.length; i++) {
        if (is_blank(text.data[i - 1]) &&
            (is_one_of(text.data[i], "#;") || span_starts_with(span_from(text, i), SPAN("//")))) {
            return span_trim(span_first(text, i));
        }
    }
    return text;
}

// Whether the "//" of a scheme is at `offset`.
static bool starts_authority(struct span text, size_t offset) {
    return offset > 0 && is_one_of(text.data[offset - 1], ":]") &&
           span_starts_with(span_from(text, offset), SPAN("//"));
}

bool cell_has_path(struct span text) {
    for (size_t i = 0; i < text.length; i++) {
        if (starts_authority(text, i)) {
            i++;
        } else if (is_one_of(text.data[i], "/?")) {
            return true;
        }
    }
    return false;
}

// "https://bank.example;login@one.example/" is on one.example.
static bool has_userinfo(struct span authority) {
    size_t i = 0;
    while (i < authority.length && !is_blank(authority.data[i]) &&
           !is_one_of(authority.data[i], "/@")) {
        i++;
    }
    return i < authority.length && authority.data[i] == '@';
}

struct span cell_next_indicator(struct span *rest) {
    struct span text = span_trim(*rest);
    bool may_hold_separator = false;
    for (size_t i = 0; i < text.length; i++) {
        struct span after = span_from(text, i + 1);
        bool is_separator = is_one_of(text.data[i], ",;|") &&
                            (!may_hold_separator || (after.length && is_blank(after.data[0])));
        if (is_separator || ends_token(text, i)) {
            *rest = span_from(text, is_separator ? i + 1 : i);
            return cell_unwrap(span_first(text, i));
        }
        if (!may_hold_separator && starts_authority(text, i)) {
            may_hold_separator = has_userinfo(span_from(text, ++i + 1));
        } else {
            may_hold_separator |= is_one_of(text.data[i], "/?");
        }
    }
    *rest = span_from(text, text.length);
    return cell_unwrap(text);
}

bool cell_is_entry(struct reading *reading, struct span text, struct entry *entry) {
    return reading_is_entry(reading, cell_next_indicator(&text), entry);
}

bool cell_is_lead_in(struct span token) {
    if (indicator_type_of(token) == INDICATOR_WEB ||
        (words_category(token) && span_find(token, '.') == token.length)) {
        return true;
    }
    for (size_t i = 0; i < token.length; i++) {
        if (!is_one_of(token.data[i], "0123456789-+*>.:/)[]TZ")) {
            return false;
        }
    }
    return true;
}

struct span cell_without_lead_in(struct reading *reading, struct span text) {
    struct span rest = text;
    while (!cell_is_entry(reading, rest, NULL)) {
        if (!span_trim(rest).length || !cell_is_lead_in(cell_next_indicator(&rest))) {
            return text;
        }
    }
    return span_trim(rest);
}

bool cell_is_hash(struct span text) {
    for (size_t i = 0; i < text.length; i++) {
        if (ascii_hex_value(text.data[i]) < 0) {
            return false;
        }
    }
    return text.length >= 32 && text.length <= 128 && text.length % 8 == 0;
}

bool cell_is_bare(struct span text) {
    uint32_t inside = text.length < CHUNK_BYTES ? (1U << text.length) - 1 : UINT32_MAX;
    for (size_t at = 0; at < text.length; at += CHUNK_BYTES) {
        unsigned overlap;
        chunk c = chunk_at(text, at, &overlap);
        if (MASK((c <= ' ') | (c > '~') | (c == ',') | (c == ';') | (c == '|')) & inside) {
            return false;
        }
    }
    return text.length && (ascii_is_letter(text.data[0]) || ascii_is_digit(text.data[0]));
}
