#include "core/match/entry.h"

#include "core/url/address.h"
#include "core/url/defang.h"
#include "core/url/email.h"
#include "core/url/path.h"
#include "core/url/trail.h"

enum {
    // No word is so long, and nor is any part of a UUID.
    SHORTEST_TOKEN = 20
};

// Lists of addresses write IPv6 without the brackets that a URL needs.
static bool append_bracketed(struct buffer *out, struct span text) {
    if (text.length <= strlen("::1") ||
        (ascii_hex_value(text.data[0]) < 0 && text.data[0] != ':')) {
        return false;
    }
    struct span address = span_first(text, span_find(text, '/'));
    if (span_find(address, ':') > strlen("ffff")) {
        return false;
    }
    size_t start = out->length;
    buffer_append_byte(out, '[');
    buffer_append_span(out, address);
    buffer_append_byte(out, ']');
    uint16_t pieces[8];
    if (!out->failed && !ipv6_parse(span_from(buffer_span(out), start), pieces)) {
        out->length = start;
        return false;
    }
    buffer_append_span(out, span_from(text, address.length));
    return true;
}

bool append_meant_url(struct buffer *out, struct span text) {
    text = span_trim(text);
    return refang(text, out) || append_bracketed(out, text);
}

// Stricter than a browser, so that junk which happens to parse lists nothing.
static bool is_host_name(struct span host) {
    for (size_t i = 0; i < host.length; i++) {
        char c = host.data[i];
        if (!ascii_is_alphanumeric(c) && !is_one_of(c, ".-_")) {
            return false;
        }
    }
    return host.length <= ENTRY_MAX_HOST_BYTES && span_find(host, '.') < host.length &&
           !host_ends_in_number(host);
}

// The 24 of "/24", or -1.
static int prefix_length(struct span rest) {
    if (!span_skip(&rest, SPAN("/")) || !rest.length || rest.length > strlen("128")) {
        return -1;
    }
    int number = 0;
    for (size_t i = 0; i < rest.length; i++) {
        if (!ascii_is_digit(rest.data[i])) {
            return -1;
        }
        number = number * 10 + (rest.data[i] - '0');
    }
    return number;
}

// An address with no scheme before it may be a number, or a range.
static enum entry_status judge_bare_address(struct url *url) {
    if (url->is_short_address) {
        return ENTRY_BAD_HOST;
    }
    int address_bits = url->host.data[0] == '[' ? 128 : 32;
    int prefix = prefix_length(url->rest);
    if (prefix == address_bits) {
        url->rest.length = 0;
    }
    return prefix >= 0 && prefix < address_bits ? ENTRY_RANGE : ENTRY_OK;
}

// Rules of adblock lists, which are those in any case, have paths and never ranges.
static enum entry_status judge(struct url *url, bool any_case) {
    if (url->has_userinfo && !url->scheme.length) {
        return ENTRY_EMAIL;
    }
    if (url->is_address) {
        bool has_path = url->scheme.length || (any_case && !url->is_short_address);
        return has_path ? ENTRY_OK : judge_bare_address(url);
    }
    struct span host = url->host;
    span_skip(&host, SPAN("*."));
    return is_host_name(host) ? ENTRY_OK : ENTRY_BAD_HOST;
}

// The path is what `out` holds from `start` on.
static void finish_path(struct buffer *out, size_t start, bool any_case) {
    if (any_case && out->length > start) {
        for (size_t i = start; i < out->length; i++) {
            out->data[i] = ascii_lower(out->data[i]);
        }
        buffer_append_byte(out, ENTRY_ANY_CASE_MARK);
    }
}

// Fills `out`, and what of `entry` lies in it.
static void write_entry(struct url_parser *parser, const struct url *url, bool any_case,
                        struct buffer *out, struct entry *entry) {
    struct path_forms forms;
    if (!path_forms_of(parser, url, false, &forms)) {
        out->failed = true;
        return;
    }
    struct span host = url->host;
    span_skip(&host, SPAN("*."));
    out->length = 0;
    buffer_append_span(out, host);
    bool has_address = append_without_emails(out, forms.forms[0]);
    if (!has_address) {
        buffer_append_span(out, forms.forms[0]);
    }
    finish_path(out, host.length, any_case);
    size_t length = out->length;
    if (has_address) {
        buffer_append_span(out, host);
        buffer_append_span(out, forms.forms[0]);
        finish_path(out, length + host.length, any_case);
    }
    entry->text = span_first(buffer_span(out), length);
    entry->with_address = span_from(buffer_span(out), length);
    entry->host_length = host.length;
    entry->is_address = url->is_address;
    out->length = length;
}

// The entry is the last place on the URL's trail that can be one.
static enum entry_status parse_url(struct url_parser *parser, struct span text, bool any_case,
                                   struct buffer *out, struct entry *entry) {
    struct trail trail = {.parser = parser, .text = text};
    enum url_status parsed = url_parse(parser, text, &trail.url);
    if (parsed != URL_OK) {
        return parsed == URL_NO_MEMORY ? ENTRY_NO_MEMORY : ENTRY_NOT_A_URL;
    }
    enum entry_status status = judge(&trail.url, any_case);
    if (status != ENTRY_OK) {
        return status;
    }
    entry->had_scheme = trail.url.scheme.length > 0;
    do {
        write_entry(parser, &trail.url, any_case, out, entry);
    } while ((trail_unwrap(&trail, TARGET_CERTAIN) || trail_to_content(&trail)) &&
             judge(&trail.url, any_case) == ENTRY_OK);
    return trail.failed || out->failed ? ENTRY_NO_MEMORY : ENTRY_OK;
}

enum entry_status entry_parse(struct url_parser *parser, struct span text, bool any_case,
                              struct buffer *out, struct entry *entry) {
    out->length = 0;
    text = span_trim(text);
    if (text.length > ENTRY_MAX_TEXT_BYTES) {
        return ENTRY_TOO_LONG;
    }
    span_skip(&text, SPAN("*."));
    struct buffer meant = {0};
    struct entry parsed = {.was_defanged = refang(text, &meant)};
    if (parsed.was_defanged || append_bracketed(&meant, text)) {
        text = buffer_span(&meant);
    }
    enum entry_status status =
        meant.failed ? ENTRY_NO_MEMORY : parse_url(parser, text, any_case, out, &parsed);
    buffer_free(&meant);
    if (status == ENTRY_OK) {
        *entry = parsed;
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
        [ENTRY_RANGE] = "a range of addresses, and only single ones can be listed",
        [ENTRY_NO_MEMORY] = "out of memory",
    };
    return texts[status];
}

struct entry entry_of_text(struct span text) {
    struct entry entry = {.text = text, .host_length = span_find(text, '/')};
    entry.is_address = text.data[0] == '[' || host_ends_in_number(entry_host(&entry));
    return entry;
}

bool entry_is_ipfs(const struct entry *entry) {
    struct span host = entry_host(entry);
    size_t id_length = span_find(host, '.');
    return id_length >= IPFS_MIN_ID_LENGTH &&
           span_equals(span_from(host, id_length), SPAN(IPFS_SUFFIX));
}

void entry_append_reachable(struct buffer *out, const struct entry *entry) {
    buffer_append_span(out, entry_host(entry));
    if (entry_is_ipfs(entry)) {
        buffer_append_span(out, SPAN(IPFS_PUBLIC_GATEWAY));
    }
    buffer_append_span(out, entry_path(entry));
}

bool entry_is_on_relay(const struct entry *entry) {
    return entry_is_ipfs(entry) || host_has_wrapper(entry_host(entry));
}

// Whether a path has the look of something that one user uploaded or made.
static bool is_one_users_page(struct span path) {
    size_t run = 0;
    size_t slashes = 0;
    for (size_t i = 0; i < path.length; i++) {
        run = ascii_is_alphanumeric(path.data[i]) ? run + 1 : 0;
        if (run == SHORTEST_TOKEN) {
            return true;
        }
        slashes += path.data[i] == '/' ? 1 : 0;
    }
    return slashes > 1 &&
           (span_ends_with(path, SPAN(".html")) || span_ends_with(path, SPAN(".htm")));
}

bool entry_needs_address(const struct entry *entry) {
    struct span path = entry_path(entry);
    for (size_t at = span_find(path, '*'); at < path.length; at++) {
        if (span_starts_with(span_from(path, at), SPAN(ANY_EMAIL))) {
            struct span before = span_first(path, at);
            return !is_one_users_page(span_take(&before, '?'));
        }
    }
    return false;
}
