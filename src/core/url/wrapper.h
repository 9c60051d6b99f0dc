// Wrappers: the services whose links take a visitor to another URL, the target, which is written
// inside them. A search, a scanner's report or an archive's copy is no wrapper.
#pragma once

#include "core/base/compact.h"
#include "core/url/url.h"

// How a wrapper writes its target.
enum wrapping {
    WRAPPING_ESCAPED,      // in a parameter
    WRAPPING_GOOGLE,       // the same, or relative to Google's own site
    WRAPPING_BING,         // in a parameter, as "a1" and Base64
    WRAPPING_PROOFPOINT_2, // in a parameter, with '-' for '%' and '_' for '/'
    WRAPPING_PROOFPOINT_3, // after the path's start, with some characters moved to the end
    WRAPPING_AMP,          // after the path's start, with "s/" for https
    WRAPPING_TRANSLATED,   // its host is folded into one label
};

struct wrapper {
    const char *subdomain; // what the host ends with before the site
    const char *site;      // one with no dot is there in every country
    const char *path;      // what the path and query start with
    const char *parameter;
    enum wrapping wrapping;
};

// The first row that gives a URL counts.
static const struct wrapper wrappers[] = {
    {"safelinks.protection", "outlook.com", "/", "url", WRAPPING_ESCAPED},
    {"safelinks.protection", "office365.us", "/", "url", WRAPPING_ESCAPED},
    {"teams.cdn", "office.net", "/evergreen-assets/safelinks/", "url", WRAPPING_ESCAPED},
    {"urldefense", "proofpoint.com", "/v1/url?", "u", WRAPPING_ESCAPED},
    {"urldefense", "proofpoint.com", "/v2/url?", "u", WRAPPING_PROOFPOINT_2},
    {"urldefense", "proofpoint.com", "/v3/__", "", WRAPPING_PROOFPOINT_3},
    {"", "urldefense.com", "/v2/url?", "u", WRAPPING_PROOFPOINT_2},
    {"", "urldefense.com", "/v3/__", "", WRAPPING_PROOFPOINT_3},
    {"", "urldefense.us", "/v2/url?", "u", WRAPPING_PROOFPOINT_2},
    {"", "urldefense.us", "/v3/__", "", WRAPPING_PROOFPOINT_3},
    {"linkprotect", "cudasvc.com", "/url?", "a", WRAPPING_ESCAPED},
    {"", "google", "/url?", "url", WRAPPING_GOOGLE},
    {"", "google", "/url?", "q", WRAPPING_GOOGLE},
    {"", "google", "/amp/", "", WRAPPING_AMP},
    {"cdn", "ampproject.org", "/c/", "", WRAPPING_AMP},
    {"cdn", "ampproject.org", "/v/", "", WRAPPING_AMP},
    {"cdn", "ampproject.org", "/i/", "", WRAPPING_AMP},
    {"translate", "google", "/translate?", "u", WRAPPING_ESCAPED},
    {"translate", "google", "/website?", "u", WRAPPING_ESCAPED},
    {"", "translate.goog", "/", "", WRAPPING_TRANSLATED},
    {"", "facebook.com", "/l.php?", "u", WRAPPING_ESCAPED},
    {"", "facebook.com", "/flx/warn", "u", WRAPPING_ESCAPED},
    {"l", "messenger.com", "/l.php?", "u", WRAPPING_ESCAPED},
    {"l", "instagram.com", "/?", "u", WRAPPING_ESCAPED},
    {"", "youtube.com", "/redirect?", "q", WRAPPING_ESCAPED},
    {"", "bing.com", "/ck/a?", "u", WRAPPING_BING},
};

// Where "google.com" or "google.co.uk" would start, given the dots of at most 63 bytes of a host.
// The first label starts at 0 whatever is taken from the others, so this needs no branch.
ALWAYS_INLINE size_t wrapper_site_start(uint64_t dots) {
    uint64_t starts = dots << 1 | 1;
    size_t last = highest_bit(starts);
    starts = (starts ^ UINT64_C(1) << last) | 1;
    size_t second = highest_bit(starts);
    size_t third = highest_bit((starts ^ UINT64_C(1) << second) | 1);
    return last - second > strlen("com.") ? second : third;
}

// The first bytes of that site, to compare with those of a row's, or 0.
ALWAYS_INLINE uint32_t wrapper_site_head(struct span host, uint64_t dots) {
    struct span site = span_from(host, wrapper_site_start(dots));
    return site.length < sizeof(uint32_t) ? 0 : load_u32(site.data);
}

// Whether bits from `shift` of a head's hash are those of any row's. Unrolled, the loop folds into
// one constant.
ALWAYS_INLINE bool wrapper_heads_have(uint32_t head, unsigned shift) {
    const uint32_t mixer = 0x9e3779b1;
    uint64_t bits = 0;
#pragma GCC unroll 64
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        bits |= UINT64_C(1) << (load_u32(wrappers[i].site) * mixer >> shift) % 64;
    }
    return bits >> (head * mixer >> shift) % 64 & 1;
}

// A quick test that errs towards true: a Bloom filter of the sites, made by the compiler.
ALWAYS_INLINE bool url_may_be_wrapped(const struct url *url) {
    if (url->host.length >= URL_DOTS_BYTES) {
        return true;
    }
    uint32_t head = wrapper_site_head(url->host, url->dots);
    bool is_alike = wrapper_heads_have(head, 26);
    is_alike &= wrapper_heads_have(head, 20);
    is_alike &= wrapper_heads_have(head, 14);
    return is_alike;
}

bool host_has_wrapper(struct span host);

enum target {
    TARGET_NONE,
    TARGET_LIKELY, // what the link lacks, such as its query, could change it
    TARGET_CERTAIN,
};

// Fills `out` with what a row reads from a host, and the path and query `sent` to it. That may be
// no URL. Running out of memory fails `out`.
enum target wrapper_read_target(const struct wrapper *wrapper, struct span host, struct span sent,
                                struct buffer *out);
