#include "core/links/links.h"

#include "core/base/scan.h"
#include "core/links/reader.h"

// Every link holds one of these pairs of bytes, and little else does.
static inline uint32_t anchors_in(chunk c, chunk next, bool takes_addresses) {
    chunk is_digit = (chunk)((chunk)(c - '0') < 10);
    chunk next_is_digit = (chunk)((chunk)(next - '0') < 10);
    chunk next_lower = next | 0x20;
    chunk dot = (chunk)(c == '.') & (chunk)(next > ' ');
    chunk scheme_or_path = ((chunk)(c == ':') | is_digit) & (chunk)(next == '/');
    chunk reference = (chunk)(((c == '&') & ((next == '#') | (next == 'p'))) | (c == '\\'));
    chunk spelt_dot = (chunk)((((c | 0x20) == '{') | (c == '(')) & (next_lower == 'd'));
    // The last bytes of the three wide dots.
    chunk wide_dot =
        (chunk)(((c == 0x82) | (c == 0x8e) | (c == 0xa1)) & ((chunk)(next_lower - 'a') < 26));
    chunk found = scheme_or_path | reference | spelt_dot | wide_dot;
    if (takes_addresses) {
        chunk ipv6 = (chunk)(c == ':') & ((chunk)(next == ':') | next_is_digit);
        return mask_of(found | dot | ipv6);
    }
    return mask_of(found | (dot & ~next_is_digit));
}

// The first anchor or line end from `at`, or the length.
static size_t next_anchor(struct span text, size_t at, bool takes_addresses) {
    for (; at < text.length; at += CHUNK_BYTES) {
        char padded[CHUNK_BYTES + 1];
        const char *bytes = text.data + at;
        if (text.length - at < sizeof padded) {
            memset(padded, 0, sizeof padded);
            bytes = memcpy(padded, bytes, text.length - at);
        }
        chunk c = chunk_load(bytes);
        uint32_t found = anchors_in(c, chunk_load(bytes + 1), takes_addresses) | MASK(c == '\n');
        if (found) {
            return at + (size_t)__builtin_ctz(found);
        }
    }
    return text.length;
}

// Returns where the line ends.
static size_t search_line(struct link_finder *finder, struct link_search *search, size_t at) {
    struct span text = search->source;
    while (!search->is_stopped) {
        size_t anchor = next_anchor(text, at, search->takes_addresses);
        if (anchor == text.length || text.data[anchor] == '\n') {
            return anchor;
        }
        struct word word = word_around(text, anchor, at, &finder->plain, &finder->origins);
        read_links(search, &word);
        at = word.end > anchor ? word.end : anchor + 1;
    }
    return text.length;
}

struct forwarding {
    link_visitor visit;
    void *context;
};

static bool visit_if_address(void *context, const struct link *link) {
    const struct forwarding *to = context;
    return link->kind != LINK_ADDRESS || to->visit(to->context, link);
}

bool links_find(struct link_finder *finder, struct span text, link_visitor visit, void *context) {
    finder->plain.failed = finder->origins.failed = false;
    struct link_search links = {text, finder->domains, visit, context,
                                .takes_addresses = finder->wants_addresses};
    struct forwarding forwarding = {visit, context};
    struct link_search addresses = {text, finder->domains, visit_if_address, &forwarding,
                                    .takes_addresses = true};
    for (size_t line = 0; line < text.length && !links.is_stopped && !addresses.is_stopped;) {
        links.has_found_url = false;
        size_t end = search_line(finder, &links, line);
        if (!links.has_found_url && !links.takes_addresses && !links.is_stopped) {
            search_line(finder, &addresses, line);
        }
        line = end + 1;
    }
    return !finder->plain.failed && !finder->origins.failed;
}

void link_finder_free(struct link_finder *finder) {
    buffer_free(&finder->plain);
    buffer_free(&finder->origins);
}
