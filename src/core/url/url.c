#include "core/url/url.h"

#include "core/url/escape.h"
#include "core/url/host.h"
#include "core/url/label.h"
#include "core/url/path.h"
#include "core/url/plain.h"

void url_parser_free(struct url_parser *parser) {
    buffer_free(&parser->text);
    buffer_free(&parser->host);
    buffer_free(&parser->path);
    buffer_free(&parser->scratch);
    buffer_free(&parser->sent);
    buffer_free(&parser->targets[0]);
    buffer_free(&parser->targets[1]);
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

// The length of the scheme before a colon, or 0.
static size_t scheme_length(struct span text) {
    size_t length = 0;
    for (; length < text.length; length++) {
        char c = text.data[length];
        if (!ascii_is_letter(c) && (length == 0 || !(ascii_is_digit(c) || is_one_of(c, "+-.")))) {
            return c == ':' ? length : 0;
        }
    }
    return 0;
}

static bool is_port(struct span text) {
    for (size_t i = 0; i < text.length; i++) {
        if (!ascii_is_digit(text.data[i])) {
            return false;
        }
    }
    return true;
}

static struct span authority_of(struct span text) {
    size_t length = 0;
    while (length < text.length && !is_slash(text.data[length]) && text.data[length] != '?' &&
           text.data[length] != '#') {
        length++;
    }
    return span_first(text, length);
}

// Cuts the scheme and its slashes off `text`. False when it is no web scheme.
static bool take_scheme(struct span *text, struct span *scheme) {
    static const struct span outer_schemes[] = {
        {"view-source:", 12}, {"blob:", 5}, {"filesystem:", 11}};
    static const struct span schemes[] = {
        {"http", 4}, {"https", 5}, {"ws", 2}, {"wss", 3}, {"ftp", 3}};
    bool has_outer_scheme = false;
    for (size_t i = 0; i < COUNT_OF(outer_schemes); i++) {
        has_outer_scheme |= span_skip(text, outer_schemes[i]);
    }
    struct span name = span_first(*text, scheme_length(*text));
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        if (span_equals_any_case(name, schemes[i])) {
            *scheme = schemes[i];
            *text = span_from(*text, name.length + 1);
        }
    }
    if (scheme->length ||
        (text->length > 1 && is_slash(text->data[0]) && is_slash(text->data[1]))) {
        while (text->length && is_slash(text->data[0])) {
            *text = span_from(*text, 1);
        }
        return true;
    }
    if (!name.length) {
        return !has_outer_scheme;
    }
    // "shop.example:8080" is a host and a port; "tel:8080" is not.
    struct span port = authority_of(span_from(*text, name.length + 1));
    return !has_outer_scheme && port.length && is_port(port) &&
           (span_find(name, '.') < name.length || span_equals_any_case(name, SPAN("localhost")));
}

// Safe Browsing's form accepts any host after a scheme. Without one, prose must not pass for a URL.
static bool looks_like_host(struct span host) {
    for (size_t i = 0; i < host.length && host.data[0] != '['; i++) {
        if (host.data[i] != '%' && host_forbids(host.data[i])) {
            return false;
        }
    }
    return true;
}

__attribute__((noinline)) enum url_status url_parse_general(struct url_parser *parser,
                                                            struct span text, struct url *url) {
    *url = (struct url){0};
    parser->text.failed = parser->host.failed = parser->scratch.failed = false;
    text = without_tabs_and_newlines(without_leading_spaces(span_trim(text)), &parser->text);
    if (parser->text.failed) {
        return URL_NO_MEMORY;
    }
    if (!take_scheme(&text, &url->scheme)) {
        return URL_INVALID;
    }
    struct span host = authority_of(text);
    url->rest = span_from(text, host.length);
    for (size_t at; (at = span_find(host, '@')) < host.length;) {
        host = span_from(host, at + 1);
        url->has_userinfo = true;
    }
    size_t bracket = span_starts_with(host, SPAN("[")) ? span_find(host, ']') : 0;
    size_t colon = bracket + span_find(span_from(host, bracket), ':');
    if (colon < host.length && !is_port(span_from(host, colon + 1))) {
        return URL_INVALID;
    }
    host.length = colon;
    if (!url->scheme.length && !looks_like_host(host)) {
        return URL_INVALID;
    }
    return host_canonicalize(parser, host, url);
}

enum url_status url_parse(struct url_parser *parser, struct span text, struct url *url) {
    return url_parse_inline(parser, text, url);
}

const char *url_status_text(enum url_status status) {
    static const char *const texts[] = {
        [URL_OK] = "fine",
        [URL_INVALID] = "not a web URL",
        [URL_TOO_LONG] = "longer than 2 MiB",
        [URL_TOO_DEEP] = "wrapped more than 10 times",
        [URL_NO_MEMORY] = "out of memory",
    };
    return texts[status];
}

enum url_status url_canonicalize(struct url_parser *parser, struct span text, struct buffer *out) {
    struct url url;
    enum url_status status = url_parse(parser, text, &url);
    if (status != URL_OK) {
        return status;
    }
    buffer_append_span(out, url.scheme.length ? url.scheme : SPAN("http"));
    buffer_append_span(out, SPAN("://"));
    buffer_append_span(out, url.host);
    return path_append_canonical(parser, &url, out) ? URL_OK : URL_NO_MEMORY;
}
