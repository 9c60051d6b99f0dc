// The vector scan that parses most URLs. It is a header so that a check can inline it.
#pragma once

#include "core/base/compact.h"
#include "core/base/scan.h"
#include "core/url/address.h"
#include "core/url/url.h"

// Takes [http[s]://]host followed by '/', '?', '#' or nothing, where the host is canonical. After a
// scheme it may have a port.
ALWAYS_INLINE bool url_parse_plain(struct span text, struct url *url) {
    size_t start = 0;
    if (text.length >= 8) {
        uint64_t head = load_u64(text.data);
        bool is_https = head == load_u64("https://");
        bool is_http = head << 8 == load_u64("\0http://");
        // Arithmetic, since a branch here would often be mispredicted.
        start = (size_t)is_https * strlen("https://") + (size_t)is_http * strlen("http://");
    }
    uint64_t dots;
    size_t length = scan_host(text, start, &dots);
    if (length == 0 || length == SCAN_HOST_BYTES) {
        return false;
    }
    struct span host = {text.data + start, length};
    size_t end = start + length;
    if (start && end < text.length && text.data[end] == ':') {
        while (++end < text.length && ascii_is_digit(text.data[end])) {
        }
    }
    if (end < text.length && text.data[end] != '/' && text.data[end] != '?' &&
        text.data[end] != '#') {
        return false;
    }
    uint64_t label_starts = dots << 1 | 1;
    bool has_empty_label = label_starts & (dots | UINT64_C(1) << length);
    if (has_empty_label || host.data[length - 1] == '-' || host.data[length - 1] == '_') {
        return false;
    }
    bool is_address = ascii_is_digit(host.data[highest_bit(label_starts)]);
    uint32_t address;
    if (is_address && !ipv4_parse_canonical(host, &address)) {
        return false;
    }
    *url = (struct url){
        .scheme = span_first(text, start ? start - 3 : 0),
        .host = host,
        .rest = span_from(text, end),
        .dots = dots,
        .is_address = is_address,
    };
    return true;
}

// The body of `url_parse`.
ALWAYS_INLINE enum url_status url_parse_inline(struct url_parser *parser, struct span text,
                                               struct url *url) {
    if (text.length > URL_MAX_BYTES) {
        return URL_TOO_LONG;
    }
    return url_parse_plain(text, url) ? URL_OK : url_parse_general(parser, text, url);
}
