// IPFS content has one name, whichever gateway serves it and however its id is spelt:
//
//     ipfs.io/ipfs/Qm…/a   bafy….ipfs.dweb.link/a   ->   bafy….ipfs/a
#pragma once

#include "core/base/compact.h"
#include "core/url/url.h"

#define IPFS_SUFFIX ".ipfs"
#define IPFS_VERSION_1_START "b"

// Added to that name, it gives a host that exists.
#define IPFS_PUBLIC_GATEWAY ".dweb.link"

enum {
    IPFS_MIN_ID_LENGTH = 46
};

enum ipfs_spelling {
    IPFS_VERSION_1, // in base32
    // Adblock lists put everything in lower case, from which a version 0 id cannot be recovered.
    IPFS_LOWERED_VERSION_0,
};

// Appends the name and path of the content that the URL asks for. False, with nothing appended,
// when it asks for none or its id has no such spelling. Running out of memory fails `out`.
bool ipfs_append_content(struct url_parser *parser, const struct url *url,
                         enum ipfs_spelling spelling, struct buffer *out);

// Errs towards true.
bool path_may_be_ipfs(struct span rest);

// A quick test that errs towards true. Most URLs are too short to hold an id.
ALWAYS_INLINE bool url_may_be_ipfs(const struct url *url) {
    return url->host.length >= IPFS_MIN_ID_LENGTH + strlen(IPFS_SUFFIX) ||
           (url->rest.length >= IPFS_MIN_ID_LENGTH + strlen("/ipfs/") &&
            path_may_be_ipfs(url->rest));
}
