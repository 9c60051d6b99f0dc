#include "core/url/email.h"

enum {
    ESCAPE_LENGTH = 3
};

// Where the run of letters, digits, escaped non-ASCII bytes and `marks` that starts at `at` ends.
static size_t run_end(struct span path, size_t at, const char *marks) {
    while (at < path.length) {
        char c = path.data[at];
        if (ascii_is_alphanumeric(c) || is_one_of(c, marks)) {
            at++;
        } else if (c == '%' && path.length - at >= ESCAPE_LENGTH && path.data[at + 1] >= '8') {
            at += ESCAPE_LENGTH;
        } else {
            break;
        }
    }
    return at;
}

// As in "kit@1.0.x", "kit@v2.1.beta" and "logo@2x.png".
static bool is_version(struct span name) {
    span_skip(&name, SPAN("v"));
    size_t digits = 0;
    while (digits < name.length && ascii_is_digit(name.data[digits])) {
        digits++;
    }
    struct span rest = span_from(name, digits);
    if (!digits || rest.length < 2) {
        return false;
    }
    bool is_scale = digits == 1 && span_starts_with(rest, SPAN("x."));
    return is_scale ||
           (rest.data[0] == '.' && (ascii_is_digit(rest.data[1]) || rest.data[1] == 'x'));
}

// The length of the mail domain at the start of `text`, or 0.
static size_t domain_length(struct span text) {
    struct span name = span_first(text, run_end(text, 0, ".-"));
    while (name.length && is_one_of(name.data[name.length - 1], ".-")) {
        name.length--;
    }
    struct span last_label = span_after_last(name, '.');
    bool is_domain = last_label.length + 1 < name.length && !ascii_is_digit(last_label.data[0]) &&
                     !is_version(name);
    return is_domain ? name.length : 0;
}

bool append_without_emails(struct buffer *out, struct span path) {
    if (span_find(path, '@') == path.length) {
        return false;
    }
    size_t copied = 0;
    for (size_t start = 0; start < path.length;) {
        size_t end = run_end(path, start, "._+-'");
        // "/@name@server.example" is somebody's page.
        bool is_handle = span_ends_with(span_first(path, start), SPAN("/@"));
        bool is_name = end > start && end < path.length && path.data[end] == '@' && !is_handle;
        size_t domain = is_name ? domain_length(span_from(path, end + 1)) : 0;
        if (domain) {
            buffer_append(out, path.data + copied, start - copied);
            buffer_append_span(out, SPAN(ANY_EMAIL));
            start = end + 1 + domain;
            copied = start;
        } else {
            start = end + (end < path.length && path.data[end] == '%' ? ESCAPE_LENGTH : 1);
        }
    }
    if (copied) {
        buffer_append_span(out, span_from(path, copied));
    }
    return copied > 0;
}
