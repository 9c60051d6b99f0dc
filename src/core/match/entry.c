#include "core/match/entry.h"

#include "core/url/address.h"
#include "core/url/escape.h"
#include "core/url/path.h"

struct rewrite {
    const char *from, *to;
};

static const struct rewrite defanged_schemes[] = {
    {"hxxp", "http"}, {"hxtp", "http"}, {"htxp", "http"}, {"h**p", "http"}, {"fxp", "ftp"},
};

static const struct rewrite defanged_marks[] = {
    {"[.]", "."}, {"(.)", "."},     {"{.}", "."}, {"[dot]", "."}, {"(dot)", "."},
    {"[:]", ":"}, {"[://]", "://"}, {"[/]", "/"}, {" [.] ", "."}, {" [.]", "."},
};

static const struct rewrite *rewrite_at(struct span text, const struct rewrite *rewrites,
                                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (span_starts_with_any_case(text, span_of(rewrites[i].from))) {
            return &rewrites[i];
        }
    }
    return NULL;
}

// "hxxp://" and "hxxps[:]//" are schemes; "hxxp.example" is a host.
static const struct rewrite *defanged_scheme(struct span text) {
    const struct rewrite *scheme = rewrite_at(text, defanged_schemes, COUNT_OF(defanged_schemes));
    if (!scheme) {
        return NULL;
    }
    text = span_from(text, strlen(scheme->from));
    text = span_from(text, span_starts_with_any_case(text, SPAN("s")));
    return span_starts_with(text, SPAN(":")) || span_starts_with(text, SPAN("[:")) ? scheme : NULL;
}

// Copies `text` with its defanging undone. Whether there was any.
static bool refang(struct span text, struct buffer *out) {
    bool changed = false;
    const struct rewrite *rewrite = defanged_scheme(text);
    while (text.length) {
        if (!rewrite && is_one_of(text.data[0], "[({ ")) {
            rewrite = rewrite_at(text, defanged_marks, COUNT_OF(defanged_marks));
        }
        changed |= rewrite != NULL;
        buffer_append_span(out, rewrite ? span_of(rewrite->to) : span_first(text, 1));
        text = span_from(text, rewrite ? strlen(rewrite->from) : 1);
        rewrite = NULL;
    }
    return changed;
}

// Stricter than a browser, so that junk which happens to parse lists nothing.
static bool is_host_name(struct span host) {
    for (size_t i = 0; i < host.length; i++) {
        char c = host.data[i];
        if (!ascii_is_letter(c) && !ascii_is_digit(c) && c != '.' && c != '-' && c != '_') {
            return false;
        }
    }
    return host.length <= ENTRY_MAX_HOST_BYTES && span_find(host, '.') < host.length &&
           !host_ends_in_number(host);
}

static enum entry_status parse_url(struct url_parser *parser, struct span text, struct url *url) {
    enum url_status status = url_parse(parser, text, url);
    if (status != URL_OK) {
        return status == URL_NO_MEMORY ? ENTRY_NO_MEMORY : ENTRY_NOT_A_URL;
    }
    if (url->has_userinfo && !url->scheme.length) {
        return ENTRY_EMAIL;
    }
    if (url->is_address) {
        return url->is_short_address && !url->scheme.length ? ENTRY_BAD_HOST : ENTRY_OK;
    }
    if (span_starts_with(url->host, SPAN("*."))) {
        url->host = span_from(url->host, 2);
    }
    return is_host_name(url->host) ? ENTRY_OK : ENTRY_BAD_HOST;
}

static bool write_entry(struct url_parser *parser, const struct url *url, bool any_case,
                        struct buffer *out) {
    struct path_forms forms;
    if (!path_forms_of(parser, url, any_case, &forms)) {
        return false;
    }
    struct span path = forms.forms[any_case ? forms.exact_count : 0];
    buffer_append_span(out, url->host);
    buffer_append_span(out, path);
    if (any_case && path.length) {
        buffer_append_byte(out, ENTRY_ANY_CASE_MARK);
    }
    return !out->failed;
}

enum entry_status entry_parse(struct url_parser *parser, struct span text, bool any_case,
                              struct buffer *out, struct entry *entry) {
    text = span_trim(text);
    if (text.length > ENTRY_MAX_TEXT_BYTES) {
        return ENTRY_TOO_LONG;
    }
    if (span_starts_with(text, SPAN("*."))) {
        text = span_from(text, 2);
    }
    struct url url;
    enum entry_status status = parse_url(parser, text, &url);
    // Only text that is no entry as it stands can be defanged.
    struct buffer refanged = {0};
    bool was_defanged = status != ENTRY_OK && refang(text, &refanged);
    // Lists of addresses write IPv6 without the brackets that a URL needs.
    bool may_be_ipv6 = status != ENTRY_OK && !was_defanged &&
                       span_find(text, ':') <= strlen("ffff") &&
                       span_find(text, '/') == text.length && text.length > strlen("::1");
    if (may_be_ipv6) {
        refanged.length = 0;
        buffer_append_byte(&refanged, '[');
        buffer_append_span(&refanged, text);
        buffer_append_byte(&refanged, ']');
        bool is_ipv6 = !refanged.failed &&
                       parse_url(parser, buffer_span(&refanged), &url) == ENTRY_OK &&
                       url.is_address;
        status = is_ipv6 ? ENTRY_OK : status;
    }
    if (was_defanged) {
        status =
            refanged.failed ? ENTRY_NO_MEMORY : parse_url(parser, buffer_span(&refanged), &url);
    }
    out->length = 0;
    if (status == ENTRY_OK && !write_entry(parser, &url, any_case, out)) {
        status = ENTRY_NO_MEMORY;
    }
    buffer_free(&refanged);
    if (status == ENTRY_OK) {
        *entry = (struct entry){buffer_span(out), url.host.length, url.is_address,
                                url.scheme.length > 0, was_defanged};
    }
    return status;
}

const char *entry_status_text(enum entry_status status) {
    static const char *const texts[] = {
        [ENTRY_OK] = "fine",
        [ENTRY_TOO_LONG] = "longer than 16 KiB",
        [ENTRY_NOT_A_URL] = "not a web URL or host",
        [ENTRY_BAD_HOST] = "not a host name",
        [ENTRY_EMAIL] = "an e-mail address",
        [ENTRY_NO_MEMORY] = "out of memory",
    };
    return texts[status];
}

struct entry entry_of_text(struct span text) {
    struct entry entry = {.text = text, .host_length = span_find(text, '/')};
    entry.is_address = text.data[0] == '[' || host_ends_in_number(entry_host(&entry));
    return entry;
}
