#include "core/url/host.h"

#include "core/url/address.h"
#include "core/url/escape.h"
#include "core/url/label.h"

static size_t drop_stray_dots(char *host, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (host[i] != '.' || (kept && host[kept - 1] != '.')) {
            host[kept++] = host[i];
        }
    }
    return kept && host[kept - 1] == '.' ? kept - 1 : kept;
}

// A label that has no ASCII form is escaped, so that it cannot hide the labels after it.
static void append_labels(struct url_parser *parser, struct span name) {
    while (name.length) {
        size_t before = name.length;
        struct span label = span_take(&name, '.');
        if (!label_append_ascii(&parser->host, label, parser->to_ascii)) {
            append_escaped(&parser->host, label, HOST_DELIMITERS);
        }
        if (label.length < before) {
            buffer_append_byte(&parser->host, '.');
        }
    }
}

static struct span last_label(struct span name) {
    while (span_ends_with(name, SPAN("."))) {
        name.length--;
    }
    return span_after_last(name, '.');
}

static enum url_status canonicalize_name(struct url_parser *parser, struct span written,
                                         struct url *url) {
    struct buffer *name = &parser->scratch;
    struct buffer *host = &parser->host;
    name->length = 0;
    buffer_append_span(name, written);
    if (name->failed) {
        return URL_NO_MEMORY;
    }
    name->length = labels_prepare(name->data, unescape_fully(name->data, name->length));
    append_labels(parser, buffer_span(name));
    // With two dots at its end a browser takes "a.1.." for a name.
    bool may_be_name = span_ends_with(buffer_span(host), SPAN(".."));
    host->length = drop_stray_dots(host->data, host->length);
    if (!host_ends_in_number(buffer_span(host))) {
        url->ends_in_junk = !label_can_be_top_level(last_label(buffer_span(name)));
        return host->length ? URL_OK : URL_INVALID;
    }
    uint32_t address;
    unsigned parts = ipv4_parse(buffer_span(host), &address);
    if (!parts) {
        return may_be_name ? URL_OK : URL_INVALID;
    }
    host->length = 0;
    ipv4_append(host, address);
    url->is_address = true;
    url->is_short_address = parts < 4;
    return URL_OK;
}

enum url_status host_canonicalize(struct url_parser *parser, struct span written, struct url *url) {
    enum url_status status = URL_INVALID;
    uint16_t pieces[8];
    parser->host.length = 0;
    if (!span_starts_with(written, SPAN("["))) {
        status = canonicalize_name(parser, written, url);
    } else if (ipv6_parse(written, pieces)) {
        ipv6_append(&parser->host, pieces);
        url->is_address = true;
        status = URL_OK;
    }
    url->host = buffer_span(&parser->host);
    url->dots = 0;
    for (size_t i = 0; i < url->host.length && i < URL_DOTS_BYTES; i++) {
        url->dots |= (uint64_t)(url->host.data[i] == '.') << i;
    }
    return parser->host.failed ? URL_NO_MEMORY : status;
}
