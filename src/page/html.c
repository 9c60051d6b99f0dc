#include "page/html.h"

#include "native/text/text.h"

void html_append_text(struct buffer *out, struct span text) {
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        if (strchr("&<>\"'", byte)) {
            text_append_format(out, "&#%d;", byte);
        } else {
            buffer_append_byte(out, byte);
        }
    }
}

static bool has_byte(struct span text, char byte) {
    return span_find(text, byte) < text.length;
}

bool html_is_web_address(struct span text) {
    return !has_byte(text, ' ') && (span_starts_with_any_case(text, SPAN("https://")) ||
                                    span_starts_with_any_case(text, SPAN("http://")));
}

static void append_link(struct buffer *out, const char *scheme, struct span address) {
    text_append_format(out, "<a href=\"%s", scheme);
    html_append_text(out, address);
    buffer_append_span(out, SPAN("\">"));
    html_append_text(out, address);
    buffer_append_span(out, SPAN("</a>"));
}

void html_append_address(struct buffer *out, struct span address) {
    const struct span mailto = SPAN("mailto:");
    struct span mailbox =
        span_starts_with_any_case(address, mailto) ? span_from(address, mailto.length) : address;
    if (html_is_web_address(address)) {
        append_link(out, "", address);
    } else if (has_byte(mailbox, '@') && !has_byte(mailbox, ' ')) {
        append_link(out, "mailto:", mailbox);
    } else {
        html_append_text(out, address);
    }
}
