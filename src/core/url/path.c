#include "core/url/path.h"

#include "core/base/scan.h"
#include "core/url/email.h"
#include "core/url/escape.h"

// The path that a browser would send and the query after it, both unescaped until stable.
struct unescaped {
    struct span path;
    struct span query; // with its '?'
};

// 1 for ".", 2 for "..", else 0.
static size_t dot_count(struct span segment, bool may_be_escaped) {
    size_t dots = 0;
    for (; segment.length && dots < 2; dots++) {
        if (segment.data[0] == '.') {
            segment = span_from(segment, 1);
        } else if (may_be_escaped && span_starts_with_any_case(segment, SPAN("%2e"))) {
            segment = span_from(segment, 3);
        } else {
            return 0;
        }
    }
    return segment.length ? 0 : dots;
}

static void drop_last_segment(struct buffer *out, size_t path_start) {
    while (out->length > path_start && out->data[--out->length] != '/') {
    }
}

static void append_as_browser(struct buffer *out, struct span path) {
    size_t dots = 0;
    for (size_t start = 1, end = 1; start <= path.length; start = ++end) {
        while (end < path.length && path.data[end] != '/' && path.data[end] != '\\') {
            end++;
        }
        struct span segment = {path.data + start, end - start};
        dots = dot_count(segment, true);
        if (dots == 2) {
            drop_last_segment(out, 0);
        } else if (dots == 0) {
            buffer_append_byte(out, '/');
            buffer_append_span(out, segment);
        }
    }
    if (dots || !out->length) {
        buffer_append_byte(out, '/');
    }
}

// Fills `out` with the path and query that a browser would send. False when out of memory.
static bool write_as_sent(struct url_parser *parser, struct span rest, struct buffer *out) {
    out->length = 0;
    out->failed = parser->text.failed = false;
    // It starts with a delimiter, so only its end can be trimmed.
    rest = without_tabs_and_newlines(span_trim(rest), &parser->text);
    rest.length = span_find(rest, '#');
    size_t question = span_find(rest, '?');
    append_as_browser(out, span_first(rest, question));
    buffer_append_span(out, span_from(rest, question));
    return out->data && !out->failed && !parser->text.failed;
}

bool path_as_sent(struct url_parser *parser, const struct url *url, struct span *sent) {
    *sent = span_first(url->rest, span_find(url->rest, '#'));
    if (span_starts_with(*sent, SPAN("/")) && scan_is_plain_path(*sent)) {
        return true;
    }
    bool ok = write_as_sent(parser, url->rest, &parser->sent);
    *sent = buffer_span(&parser->sent);
    return ok;
}

static bool unescape_rest(struct url_parser *parser, struct span rest, struct unescaped *parts) {
    struct buffer *out = &parser->scratch;
    if (!write_as_sent(parser, rest, out)) {
        return false;
    }
    size_t path_length = span_find(buffer_span(out), '?');
    char *query = out->data + path_length;
    parts->path = (struct span){out->data, unescape_fully(out->data, path_length)};
    parts->query = (struct span){query, unescape_fully(query, out->length - path_length)};
    return true;
}

static void append_resolved(struct buffer *out, struct unescaped parts) {
    size_t start = out->length;
    size_t question = span_find(parts.path, '?');
    struct span rest = span_first(parts.path, question);
    bool is_folder = span_ends_with(rest, SPAN("/"));
    while (rest.length) {
        struct span segment = span_take(&rest, '/');
        size_t dots = dot_count(segment, false);
        is_folder |= dots && !rest.length;
        if (dots == 2) {
            drop_last_segment(out, start);
        } else if (dots == 0 && segment.length) {
            buffer_append_byte(out, '/');
            append_escaped(out, segment, "\\");
        }
    }
    if (is_folder) {
        buffer_append_byte(out, '/');
    }
    append_escaped(out, span_from(parts.path, question), "");
    append_escaped(out, parts.query, "");
}

// Whether Safe Browsing would read it differently.
static bool append_literal(struct buffer *out, struct unescaped parts) {
    size_t start = out->length;
    bool differs = span_find(parts.path, '?') < parts.path.length;
    for (struct span rest = parts.path; rest.length;) {
        struct span segment = span_take(&rest, '/');
        size_t dots = dot_count(segment, false);
        if (segment.length) {
            buffer_append_byte(out, '/');
        }
        if (dots) {
            // Twice escaped, or a browser would resolve it.
            buffer_append_span(out, dots == 1 ? SPAN("%252E") : SPAN("%252E%252E"));
            differs = true;
        } else {
            append_escaped(out, segment, "\\?");
        }
    }
    if (out->length == start) {
        buffer_append_byte(out, '/');
    }
    append_escaped(out, parts.query, "");
    return differs;
}

// Turns the canonical text at the end of `out` into a matching form.
static void reduce_for_matching(struct buffer *out, size_t start) {
    if (out->failed) {
        return;
    }
    char *text = out->data + start;
    struct span whole = {text, out->length - start};
    size_t question = span_find(whole, '?');
    bool is_folder = question > 1 && text[question - 1] == '/';
    size_t path_length = is_folder ? question - 1 : question;
    size_t kept = path_length;
    for (struct span rest = span_from(whole, question); rest.length;) {
        size_t ampersand = span_find(rest, '&');
        size_t length = ampersand < rest.length ? ampersand + 1 : rest.length;
        memmove(text + kept, rest.data, length);
        kept += length;
        rest = span_from(rest, length);
        while (span_skip(&rest, SPAN("amp;"))) {
        }
    }
    while (kept > path_length && text[kept - 1] == '&') {
        kept--;
    }
    bool has_empty_query = kept == path_length + 1;
    if (has_empty_query) {
        kept = path_length;
    }
    bool is_root = kept == 1;
    out->length = is_root ? start : start + kept;
}

bool path_append_canonical(struct url_parser *parser, const struct url *url, struct buffer *out) {
    struct unescaped parts;
    if (!unescape_rest(parser, url->rest, &parts)) {
        return false;
    }
    append_resolved(out, parts);
    return !out->failed;
}

// The forms may lie in `storage`, whose room must then be reserved.
static void add_lower_case_forms(struct path_forms *forms, struct buffer *storage) {
    for (size_t i = 0; i < forms->exact_count; i++) {
        struct span form = forms->forms[i];
        char *lower = storage->data + storage->length;
        for (size_t at = 0; at < form.length; at++) {
            lower[at] = ascii_lower(form.data[at]);
        }
        storage->length += form.length;
        forms->forms[forms->count++] = (struct span){lower, form.length};
    }
}

static bool ends_in_escape(struct span form) {
    return form.length > strlen("%XX") && form.data[form.length - strlen("%XX")] == '%';
}

// The length of an escaped wide or invisible space at the end of a form, or 0.
COMPACT static size_t final_space_length(struct span form) {
    for (size_t length = strlen("%C2%A0"); length <= strlen("%E2%80%8B"); length += strlen("%XX")) {
        char last[sizeof "%E2%80%8B"];
        if (form.length > length && form.data[form.length - length] == '%') {
            memcpy(last, form.data + form.length - length, length);
            if (!without_leading_spaces((struct span){last, unescape_fully(last, length)}).length) {
                return length;
            }
        }
    }
    return 0;
}

bool path_forms_general(struct url_parser *parser, const struct url *url, bool any_case,
                        struct path_forms *forms) {
    struct buffer *out = &parser->path;
    out->length = 0;
    out->failed = false;
    struct unescaped parts;
    if (!unescape_rest(parser, url->rest, &parts)) {
        return false;
    }
    bool differs = append_literal(out, parts);
    reduce_for_matching(out, 0);
    size_t literal_length = out->length;
    if (differs) {
        append_resolved(out, parts);
        reduce_for_matching(out, literal_length);
    }
    // Room for all that follows, so that the forms do not move.
    if (out->failed || !buffer_reserve(out, out->length + 3 * literal_length)) {
        return false;
    }
    struct span literal = span_first(buffer_span(out), literal_length);
    forms->forms[0] = literal;
    forms->count = 1;
    if (differs) {
        forms->forms[forms->count++] = span_from(buffer_span(out), literal_length);
    }
    size_t start = out->length;
    if (append_without_emails(out, literal)) {
        forms->forms[forms->count++] = span_from(buffer_span(out), start);
    }
    struct span trimmed = literal;
    for (size_t length; ends_in_escape(trimmed) && (length = final_space_length(trimmed));) {
        trimmed.length -= length;
    }
    if (trimmed.length < literal.length) {
        forms->forms[forms->count++] = trimmed;
    }
    forms->exact_count = forms->count;
    if (any_case) {
        add_lower_case_forms(forms, out);
    }
    return true;
}

bool path_forms_of(struct url_parser *parser, const struct url *url, bool any_case,
                   struct path_forms *forms) {
    struct span path = span_first(url->rest, span_find(url->rest, '#'));
    if (path.length) {
        char last = path.data[path.length - 1];
        if (path.data[0] != '/' || last == '?' || last == '&' || !scan_is_plain_path(path)) {
            return path_forms_general(parser, url, any_case, forms);
        }
        if (last == '/' && span_find(path, '?') == path.length) {
            path.length--;
        }
    }
    forms->forms[0] = path;
    forms->count = forms->exact_count = 1;
    if (any_case) {
        parser->path.length = 0;
        if (!buffer_reserve(&parser->path, path.length)) {
            return false;
        }
        add_lower_case_forms(forms, &parser->path);
    }
    return true;
}
