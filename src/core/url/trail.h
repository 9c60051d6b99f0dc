// Follows a URL to what it leads to, with no request: through wrappers, then to IPFS content.
#pragma once

#include "core/url/ipfs.h"
#include "core/url/wrapper.h"

enum {
    TRAIL_MAX_WRAPPERS = 10
};

// Start from a text and what `url_parse` made of it. Running out of memory is sticky.
struct trail {
    struct url_parser *parser;
    struct span text;
    struct url url;
    unsigned moves;
    bool failed;
};

// A quick test that errs towards true. Few URLs pass it.
ALWAYS_INLINE bool url_may_lead_on(const struct url *url) {
    return url_may_be_wrapped(url) || url_may_be_ipfs(url);
}

// Moves on to a wrapper's target, if there is one that is at least as sure as `least`. It stops
// one move past TRAIL_MAX_WRAPPERS.
bool trail_unwrap(struct trail *trail, enum target least);

// Moves on to the name of IPFS content, unless the trail is at it.
bool trail_to_content(struct trail *trail);

// Moves on from such a name to the one that a feed in lower case would have for it.
bool trail_to_lowered_content(struct trail *trail);

// Appends the canonical form of a wrapped URL's last target, and nothing for any other text.
// Running out of memory fails `out`.
void url_append_target(struct url_parser *parser, struct span text, struct buffer *out);
