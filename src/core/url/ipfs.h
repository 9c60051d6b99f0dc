// IPFS content has one name, whichever gateway serves it and however its id is spelt:
//
//     ipfs.io/ipfs/Qm…/a   bafy….ipfs.dweb.link/a   ->   bafy….ipfs/a
#pragma once

#include "core/base/compact.h"
#include "core/base/scan.h"
#include "core/url/url.h"

#define IPFS_SUFFIX ".ipfs"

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

// A quick test that errs towards true. Dot segments may come before "/ipfs/", and escapes or tabs
// may hide it, but it lies before the query and leaves room for an id.
ALWAYS_INLINE bool url_may_be_ipfs(const struct url *url) {
    if (url->host.length >= IPFS_MIN_ID_LENGTH + strlen(IPFS_SUFFIX)) {
        return true;
    }
    struct span rest = url->rest;
    for (size_t at = 1; at + strlen("ipfs/") + IPFS_MIN_ID_LENGTH <= rest.length;
         at += CHUNK_BYTES) {
        chunk first = chunk_load(rest.data + at);
        chunk second = chunk_load(rest.data + at + 1);
        chunk third = chunk_load(rest.data + at + 2);
        chunk is_spelt = (chunk)((first == 'i') & (second == 'p') & (third == 'f'));
        // %6x and %7x are the letters; after %25 or a further '%' one may yet appear.
        chunk may_be_letter = (chunk)(((second | 1) == '7') | (second == '%') | (third == '%') |
                                      ((second == '2') & (third == '5')));
        chunk is_hidden =
            ((chunk)(first == '%') & may_be_letter) | (chunk)(third < ' ') | (chunk)(second < ' ');
        if (mask_of(is_spelt | is_hidden)) {
            return true;
        }
        if (MASK(first == '?')) {
            return false;
        }
    }
    return false;
}
