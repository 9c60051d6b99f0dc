#include "core/url/defang.h"

#include "core/base/scan.h"

// A table of short arrays, not of pointers, to keep the module small.
struct spelling {
    char written[8];
    char plain[5];
};

static const struct spelling schemes[] = {
    {"hxxp", "http"},   {"hxtp", "http"},   {"htxp", "http"},   {"hxxx", "http"},
    {"h**p", "http"},   {"h__p", "http"},   {"h[tt]p", "http"}, {"h[xx]p", "http"},
    {"h[t]tp", "http"}, {"ht[t]p", "http"}, {"htt[p]", "http"}, {"fxp", "ftp"},
};

static const struct spelling marks[] = {
    {"[.]", "."},     {"(.)", "."},   {"{.}", "."},   {"[dot]", "."},   {"(dot)", "."},
    {"{dot}", "."},   {"[ . ]", "."}, {"[[.]]", "."}, {"\\[.\\]", "."}, {"[:]", ":"},
    {"[://]", "://"}, {"[//]", "//"}, {"[/]", "/"},   {"[@]", "@"},     {"[at]", "@"},
};

static struct defanged spelling_at(struct span text, const struct spelling *spellings,
                                   size_t count) {
    for (size_t i = 0; i < count; i++) {
        struct span written = span_of(spellings[i].written);
        if (span_starts_with_any_case(text, written)) {
            return (struct defanged){written.length, span_of(spellings[i].plain)};
        }
    }
    return (struct defanged){0};
}

struct defanged defanged_mark_at(struct span text) {
    // Browsers read a backslash as a slash, so "\..\" is part of a path.
    if (text.length > 2 && span_starts_with(text, SPAN("\\.")) &&
        ascii_is_alphanumeric(text.data[2])) {
        return (struct defanged){2, SPAN(".")};
    }
    bool is_padded = span_skip(&text, SPAN(" "));
    struct defanged mark = spelling_at(text, marks, COUNT_OF(marks));
    if (mark.length && is_padded) {
        mark.length += span_starts_with(span_from(text, mark.length), SPAN(" ")) ? 2 : 1;
    }
    return mark;
}

struct defanged defanged_scheme_at(struct span text) {
    if (text.length < sizeof "fxp" || span_starts_with(text, SPAN("http"))) {
        return (struct defanged){0};
    }
    struct defanged scheme = spelling_at(text, schemes, COUNT_OF(schemes));
    struct span rest = span_from(text, scheme.length);
    span_skip(&rest, SPAN("s"));
    span_skip(&rest, SPAN("["));
    return span_starts_with(rest, SPAN(":")) ? scheme : (struct defanged){0};
}

// Most texts have no byte that could start a mark, and no colon where a scheme would end.
static bool may_be_defanged(struct span text) {
    for (size_t at = 0; at < text.length; at += CHUNK_BYTES) {
        unsigned overlap;
        chunk c = chunk_at(text, at, &overlap);
        if (MASK((c == '[') | (c == '(') | (c == '{') | (c == '\\'))) {
            return true;
        }
    }
    size_t colon = span_find(text, ':');
    return colon < text.length && defanged_scheme_at(text).length;
}

// Real paths have folders such as "/(.)/", and nobody defangs a dot segment.
static bool is_folder_name(struct span text, size_t at, size_t length) {
    return at && text.data[at - 1] == '/' &&
           span_starts_with(span_from(text, at + length), SPAN("/"));
}

bool refang(struct span text, struct buffer *out) {
    if (!may_be_defanged(text)) {
        return false;
    }
    struct defanged scheme = defanged_scheme_at(text);
    buffer_append_span(out, scheme.plain);
    size_t copied = scheme.length;
    for (size_t at = copied; at < text.length;) {
        bool may_be_mark = is_one_of(text.data[at], DEFANGED_MARK_STARTS " ");
        struct defanged mark =
            may_be_mark ? defanged_mark_at(span_from(text, at)) : (struct defanged){0};
        if (mark.length && !is_folder_name(text, at, mark.length)) {
            buffer_append(out, text.data + copied, at - copied);
            buffer_append_span(out, mark.plain);
            at += mark.length;
            copied = at;
        } else {
            at++;
        }
    }
    if (copied) {
        buffer_append_span(out, span_from(text, copied));
    }
    return copied > 0;
}
