#include "core/links/references.h"

// Those of HTML's names that can spell a URL's punctuation, or end it. Each follows its character.
static const char names[] =
    "&amp;.period;:colon;/sol;\\bsol;?quest;=equals;#num;%percnt;@commat;,comma;_lowbar;+plus;"
    "(lpar;)rpar;'apos;\"quot;<lt;>gt; nbsp;\tTab;\tNewLine;";

static size_t named_reference_at(struct span name, uint32_t *character) {
    // Most ampersands only separate parameters.
    size_t length = span_find(span_first(name, name.length < 8 ? name.length : 8), ';');
    if (length == 8 || length == name.length) {
        return 0;
    }
    for (struct span rest = SPAN(names); rest.length;) {
        struct span known = span_take(&rest, ';');
        if (span_equals(span_from(known, 1), span_first(name, length))) {
            *character = (uint8_t)known.data[0];
            return length + strlen("&;");
        }
    }
    return 0;
}

// Returns where the digits end. A value past Unicode stays past it.
static size_t read_number(struct span text, size_t at, int base, uint32_t *value) {
    *value = 0;
    for (; at < text.length; at++) {
        int digit = ascii_hex_value(text.data[at]);
        if (digit < 0 || digit >= base) {
            break;
        }
        *value = *value < NOT_UTF8 ? *value * (uint32_t)base + (uint32_t)digit : NOT_UTF8;
    }
    return at;
}

static size_t numeric_reference_at(struct span text, uint32_t *character) {
    bool is_hex = span_starts_with_any_case(text, SPAN("&#x"));
    size_t start = is_hex ? strlen("&#x") : strlen("&#");
    size_t end = read_number(text, start, is_hex ? 16 : 10, character);
    if (*character == '\n' || *character == '\r') {
        *character = '\t';
    }
    if (*character >= NOT_UTF8) {
        *character = ' ';
    }
    if (end == start) {
        return 0;
    }
    // Browsers need no semicolon.
    return span_starts_with(span_from(text, end), SPAN(";")) ? end + 1 : end;
}

static size_t backslash_reference_at(struct span text, uint32_t *character) {
    const size_t coded_length = strlen("\\u002e");
    char escaped = text.data[1];
    if (escaped == 'u' && text.length >= coded_length) {
        size_t end = read_number(span_first(text, coded_length), 2, 16, character);
        return end == coded_length ? end : 0;
    }
    *character = is_one_of(escaped, "nrt") ? ' ' : (uint8_t)escaped;
    return is_one_of(escaped, "nrt\"\\/_-*~=&#!'()[]") ? 2 : 0;
}

size_t reference_at(struct span text, uint32_t *character) {
    if (text.length < 2) {
        return 0;
    }
    if (text.data[0] == '\\') {
        return backslash_reference_at(text, character);
    }
    return text.data[1] == '#' ? numeric_reference_at(text, character)
                               : named_reference_at(span_from(text, 1), character);
}
