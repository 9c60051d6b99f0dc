// The canonicaliser: a URL is split as a browser splits it, then each part takes Google Safe
// Browsing's canonical form.
//
//     " HTTP://user@B%41D.example.:80\a/./%2578?q=%20#top"  ->  "http://bad.example/a/x?q=%20"
#pragma once

#include "core/base/buffer.h"
#include "core/base/compact.h"

enum {
    URL_MAX_BYTES = 2 * 1024 * 1024,
    URL_DOTS_BYTES = 64,
};

// The platform's UTS #46 mapping of one UTF-8 label. Returns the length written, or 0 when the
// label is invalid or does not fit.
typedef size_t (*idna_function)(const char *label, size_t length, char *ascii, size_t capacity);

// Working memory for one URL at a time, so one parser serves one thread. It grows to fit the
// longest URL seen; a check allocates nothing otherwise. Start from {.to_ascii = ...}.
struct url_parser {
    idna_function to_ascii;
    struct buffer text, host, path, scratch;
    struct buffer sent, targets[2]; // for what a URL leads to
};

void url_parser_free(struct url_parser *parser);

enum url_status {
    URL_OK,
    URL_INVALID,
    URL_TOO_LONG,
    URL_TOO_DEEP, // inside more wrappers than are followed
    URL_NO_MEMORY,
};

// Points into the parsed text or the parser, until either changes.
struct url {
    struct span scheme; // empty when the text had none
    struct span host;   // canonical
    struct span rest;   // path, query and fragment as written
    uint64_t dots;      // a bit for each dot in the host's first URL_DOTS_BYTES
    bool has_userinfo;
    bool is_address;       // IPv4 or IPv6
    bool is_short_address; // IPv4 written in fewer than four parts
    bool ends_in_junk;     // its last label cannot be a top-level domain, as in "bad.example)"
};

// Where the label that ends at `end` starts in the host.
ALWAYS_INLINE size_t url_label_start(const struct url *url, size_t end) {
    if (end < URL_DOTS_BYTES) {
        uint64_t starts = (url->dots & ((UINT64_C(1) << end) - 1)) << 1 | 1;
        return highest_bit(starts);
    }
    while (end && url->host.data[end - 1] != '.') {
        end--;
    }
    return end;
}

// Finds the canonical host and leaves the path alone, since most checks end there.
enum url_status url_parse(struct url_parser *parser, struct span text, struct url *url);

// The same without the vector scan, which tests hold to it.
enum url_status url_parse_general(struct url_parser *parser, struct span text, struct url *url);

// Why a text is no URL, in a few words.
const char *url_status_text(enum url_status status);

// Appends "scheme://host/path?query" to `out`.
enum url_status url_canonicalize(struct url_parser *parser, struct span text, struct buffer *out);
