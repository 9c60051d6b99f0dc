#include "core/url/trail.h"

#include "core/url/path.h"

// The one that does not hold the trail's text.
static struct buffer *spare_buffer(const struct trail *trail) {
    struct buffer *spare = &trail->parser->targets[trail->moves % 2];
    spare->length = 0;
    spare->failed = false;
    return spare;
}

// A parameter may hold search words, a number or an e-mail address instead.
static bool is_link(const struct url *url) {
    bool has_dot = url_label_start(url, url->host.length) > 0;
    return url->scheme.length || (has_dot && !url->has_userinfo && !url->is_short_address);
}

// Stays where it is unless `next` holds a link.
static bool move_to(struct trail *trail, const struct buffer *next) {
    enum url_status status = url_parse(trail->parser, buffer_span(next), &trail->url);
    trail->failed |= next->failed || status == URL_NO_MEMORY;
    if (status == URL_OK && !trail->failed && is_link(&trail->url)) {
        trail->text = buffer_span(next);
        trail->moves++;
        return true;
    }
    trail->failed |= url_parse(trail->parser, trail->text, &trail->url) != URL_OK;
    return false;
}

// Most URLs on a wrapper's site are no wrapped links, which their first letter shows.
static bool may_start_with(struct span sent, const char *path) {
    return !path[1] || (sent.length > 1 && ascii_lower(sent.data[1]) == path[1]);
}

bool trail_unwrap(struct trail *trail, enum target least) {
    const struct url *url = &trail->url;
    bool is_long = url->host.length >= URL_DOTS_BYTES;
    uint32_t head = is_long ? 0 : wrapper_site_head(url->host, url->dots);
    struct span sent = {0};
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        if (!is_long && load_u32(wrappers[i].site) != head) {
            continue;
        }
        if (!sent.length && !path_as_sent(trail->parser, url, &sent)) {
            trail->failed = true;
        }
        if (trail->failed || trail->moves > TRAIL_MAX_WRAPPERS) {
            return false;
        }
        if (!may_start_with(sent, wrappers[i].path)) {
            continue;
        }
        struct buffer *next = spare_buffer(trail);
        if (wrapper_read_target(&wrappers[i], trail->url.host, sent, next) >= least &&
            move_to(trail, next)) {
            return true;
        }
    }
    return false;
}

static bool move_to_content(struct trail *trail, enum ipfs_spelling spelling) {
    struct buffer *next = spare_buffer(trail);
    bool is_content = ipfs_append_content(trail->parser, &trail->url, spelling, next);
    trail->failed |= next->failed;
    return is_content && move_to(trail, next);
}

static bool is_at_content(const struct trail *trail) {
    return span_ends_with(trail->url.host, SPAN(IPFS_SUFFIX));
}

bool trail_to_content(struct trail *trail) {
    return url_may_be_ipfs(&trail->url) && !is_at_content(trail) &&
           move_to_content(trail, IPFS_VERSION_1);
}

bool trail_to_lowered_content(struct trail *trail) {
    return is_at_content(trail) && span_starts_with(trail->url.host, SPAN(IPFS_VERSION_1_START)) &&
           move_to_content(trail, IPFS_LOWERED_VERSION_0);
}

void url_append_target(struct url_parser *parser, struct span text, struct buffer *out) {
    struct trail trail = {.parser = parser, .text = text};
    enum url_status status = url_parse(parser, text, &trail.url);
    while (status == URL_OK && trail_unwrap(&trail, TARGET_LIKELY)) {
    }
    if (trail.moves) {
        status = url_canonicalize(parser, trail.text, out);
    }
    out->failed |= trail.failed || status == URL_NO_MEMORY;
}
