#include "core/url/wrapper.h"

#include "core/base/digits.h"
#include "core/url/escape.h"

enum {
    // DNS ends a label at 63. Google moves what does not fit into the query.
    SHORTEST_CUT_LABEL = 62
};

// Cuts whole labels off the end of a name, with the dot before them.
static bool cut_labels(struct span *name, struct span labels) {
    if (!span_ends_with(*name, labels)) {
        return false;
    }
    size_t kept = name->length - labels.length;
    if (kept && name->data[kept - 1] != '.') {
        return false;
    }
    name->length = kept ? kept - 1 : 0;
    return true;
}

// "com", "de", "co.uk" or "com.au"
static bool cut_country(struct span *host) {
    struct span last = span_after_last(*host, '.');
    if (last.length != 2) {
        return cut_labels(host, SPAN("com"));
    }
    cut_labels(host, last);
    if (!cut_labels(host, SPAN("co"))) {
        cut_labels(host, SPAN("com"));
    }
    return true;
}

// Leaves of a wrapper's host the labels that the row does not name.
static bool cut_wrapper(struct span *host, const struct wrapper *wrapper) {
    struct span site = span_of(wrapper->site);
    bool is_in_every_country = span_find(site, '.') == site.length;
    return (!is_in_every_country || cut_country(host)) && cut_labels(host, site) &&
           (!wrapper->subdomain[0] || cut_labels(host, span_of(wrapper->subdomain)));
}

bool host_has_wrapper(struct span host) {
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        struct span rest = host;
        if (cut_wrapper(&rest, &wrappers[i])) {
            return true;
        }
    }
    return false;
}

// Links that were copied from HTML have "&amp;", sometimes more than once.
static struct span take_parameter(struct span *query) {
    while (span_skip(query, SPAN("amp;"))) {
    }
    return span_take(query, '&');
}

// As written, and empty when there is none.
static struct span parameter_value(struct span sent, struct span name) {
    span_take(&sent, '?');
    while (sent.length) {
        struct span parameter = take_parameter(&sent);
        if (span_skip(&parameter, name) && span_skip(&parameter, SPAN("="))) {
            return parameter;
        }
    }
    return SPAN("");
}

static void append_base64(struct buffer *out, struct span text) {
    uint8_t *end = (uint8_t *)buffer_reserve(out, text.length);
    if (end) {
        size_t count = digits_read(text, SPAN(BASE64_URL_ALPHABET), end);
        out->length += digits_regroup(end, count, 6, 8, end);
    }
}

// Phishers chain Google's redirects as "/url?q=amp/s/bad.example".
static void append_google(struct buffer *out, struct span value) {
    append_unescaped(out, value, '%');
    struct span target = buffer_span(out);
    bool is_rooted = span_starts_with(target, SPAN("/")) && !span_starts_with(target, SPAN("//"));
    if (is_rooted || span_starts_with(target, SPAN("amp/"))) {
        out->length = 0;
        buffer_append_span(out, is_rooted ? SPAN("https://www.google.com")
                                          : SPAN("https://www.google.com/"));
        append_unescaped(out, value, '%');
    }
}

static void append_proofpoint_2(struct buffer *out, struct span value) {
    append_unescaped(out, span_take(&value, '_'), '-');
    while (value.length) {
        buffer_append_byte(out, '/');
        append_unescaped(out, span_take(&value, '_'), '-');
    }
}

// "TARGET__;MOVED!!…", where MOVED is Base64. In the target "*" stands for the next moved byte,
// "**A" for the next two, "**B" for three, and so on.
static void append_proofpoint_3(struct buffer *out, struct span rest) {
    size_t end = rest.length;
    for (size_t at = 0; at < rest.length; at++) {
        if (span_starts_with(span_from(rest, at), SPAN("__;"))) {
            end = at;
        }
    }
    struct span target = span_first(rest, end);
    struct span encoded = span_from(rest, end);
    span_skip(&encoded, SPAN("__;"));
    struct buffer decoded = {0};
    append_base64(&decoded, encoded);
    struct span moved = buffer_span(&decoded);
    while (target.length) {
        buffer_append_span(out, span_take(&target, '*'));
        size_t count = 1;
        if (target.length >= 2 && target.data[0] == '*') {
            count = 2 + span_find(SPAN(BASE64_URL_ALPHABET), target.data[1]);
            target = span_from(target, 2);
        }
        count = count < moved.length ? count : moved.length;
        buffer_append(out, moved.data, count);
        moved = span_from(moved, count);
    }
    out->failed |= decoded.failed;
    buffer_free(&decoded);
}

static void append_amp(struct buffer *out, struct span rest) {
    buffer_append_span(out, span_skip(&rest, SPAN("s/")) ? SPAN("https://") : SPAN("http://"));
    bool is_all_escaped = span_find(rest, '%') < span_find(rest, '/');
    if (is_all_escaped) {
        append_unescaped(out, rest, '%');
    } else {
        buffer_append_span(out, rest);
    }
}

// "--" is a hyphen, and "-" a dot.
static void append_unfolded(struct buffer *out, struct span label) {
    while (label.length) {
        if (span_skip(&label, SPAN("--"))) {
            buffer_append_byte(out, '-');
        } else {
            buffer_append_byte(out, label.data[0] == '-' ? '.' : label.data[0]);
            label = span_from(label, 1);
        }
    }
}

// The query says whether a leading "1-" is padding, and whether "0-" stands for "xn--".
static enum target append_translated_host(struct buffer *out, struct span label, struct span sent) {
    struct span cut_off = parameter_value(sent, SPAN("_x_tr_hp"));
    struct span encodings = parameter_value(sent, SPAN("_x_tr_enc"));
    struct buffer joined = {0};
    buffer_append_span(&joined, cut_off);
    buffer_append_span(&joined, label);
    struct span folded = buffer_span(&joined);
    bool may_be_cut = label.length >= SHORTEST_CUT_LABEL && !cut_off.length;
    bool may_be_encoded = !encodings.length && (span_starts_with(folded, SPAN("0-")) ||
                                                span_starts_with(folded, SPAN("1-")));
    if (span_find(encodings, '1') < encodings.length) {
        span_skip(&folded, SPAN("1-"));
    }
    if (span_find(encodings, '0') < encodings.length && span_skip(&folded, SPAN("0-"))) {
        buffer_append_span(out, SPAN("xn--"));
    }
    append_unfolded(out, folded);
    out->failed |= joined.failed;
    buffer_free(&joined);
    return may_be_cut || may_be_encoded ? TARGET_LIKELY : TARGET_CERTAIN;
}

static enum target append_translated(struct buffer *out, struct span label, struct span sent) {
    bool is_http = span_equals(parameter_value(sent, SPAN("_x_tr_sch")), SPAN("http"));
    buffer_append_span(out, is_http ? SPAN("http://") : SPAN("https://"));
    enum target target = append_translated_host(out, label, sent);
    buffer_append_span(out, span_take(&sent, '?'));
    for (char separator = '?'; sent.length;) {
        struct span parameter = take_parameter(&sent);
        if (!span_starts_with(parameter, SPAN("_x_tr_"))) {
            buffer_append_byte(out, separator);
            buffer_append_span(out, parameter);
            separator = '&';
        }
    }
    return target;
}

enum target wrapper_read_target(const struct wrapper *wrapper, struct span host, struct span sent,
                                struct buffer *out) {
    struct span rest = sent;
    if (!span_skip(&rest, span_of(wrapper->path)) || !cut_wrapper(&host, wrapper)) {
        return TARGET_NONE;
    }
    struct span value = parameter_value(sent, span_of(wrapper->parameter));
    out->length = 0;
    switch (wrapper->wrapping) {
    case WRAPPING_ESCAPED:
        append_unescaped(out, value, '%');
        break;
    case WRAPPING_GOOGLE:
        append_google(out, value);
        break;
    case WRAPPING_BING:
        if (span_skip(&value, SPAN("a1"))) {
            append_base64(out, value);
        }
        break;
    case WRAPPING_PROOFPOINT_2:
        append_proofpoint_2(out, value);
        break;
    case WRAPPING_PROOFPOINT_3:
        append_proofpoint_3(out, rest);
        break;
    case WRAPPING_AMP:
        append_amp(out, rest);
        break;
    case WRAPPING_TRANSLATED:
        return append_translated(out, span_after_last(host, '.'), sent);
    }
    return TARGET_CERTAIN;
}
