// An entry is what a list holds: a canonical host, path or query, and all that lies under it.
//
//     bad.example    h.example/a/b    h.example/p?id=1    h.example/abc#  (in any letter case)
//     h.example/?m=*@*  (with any e-mail address)    bafy….ipfs/a  (IPFS content, on any gateway)
#pragma once

#include "core/url/url.h"

enum {
    ENTRY_MAX_TEXT_BYTES = 16 * 1024,
    ENTRY_MAX_HOST_BYTES = 253,
    ENTRY_ANY_CASE_MARK = '#', // canonical forms escape it everywhere else
};

struct entry {
    struct span text;
    size_t host_length; // the whole text for a host entry
    bool is_address;
    bool had_scheme;
    bool was_defanged;
    struct span with_address; // the text before its e-mail addresses were replaced, if it had any
};

enum entry_status {
    ENTRY_OK,
    ENTRY_TOO_LONG,
    ENTRY_NOT_A_URL,
    ENTRY_BAD_HOST,
    ENTRY_EMAIL,
    ENTRY_RANGE,
    ENTRY_NO_MEMORY,
};

// Reads one URL or host as feeds write them: defanged, or behind "*." or ".". A wrapped URL gives
// its target's entry. `entry` points into `out`, whose contents it replaces.
enum entry_status entry_parse(struct url_parser *parser, struct span text, bool any_case,
                              struct buffer *out, struct entry *entry);

// Appends the URL that a person means by a text, where browsers would not read it so: it is
// defanged, or IPv6 without brackets. False, with nothing appended, for any other text.
bool append_meant_url(struct buffer *out, struct span text);

// Why a text is no entry, in a few words.
const char *entry_status_text(enum entry_status status);

// The entry whose text, from `entry_parse`, is `text`.
struct entry entry_of_text(struct span text);

static inline bool entry_is_host(const struct entry *entry) {
    return entry->host_length == entry->text.length;
}

ALWAYS_INLINE struct span entry_host(const struct entry *entry) {
    return span_first(entry->text, entry->host_length);
}

static inline bool entry_is_any_case(const struct entry *entry) {
    return entry->text.data[entry->text.length - 1] == ENTRY_ANY_CASE_MARK;
}

// The entry as people read it, which is also a URL that it covers.
static inline struct span entry_shown(const struct entry *entry) {
    return entry_is_any_case(entry) ? span_first(entry->text, entry->text.length - 1) : entry->text;
}

static inline struct span entry_path(const struct entry *entry) {
    return span_from(entry_shown(entry), entry->host_length);
}

// Whether it names IPFS content, so that its host is not a real one.
bool entry_is_ipfs(const struct entry *entry);

// Appends the entry as it is shown, but IPFS content on a public gateway.
void entry_append_reachable(struct buffer *out, const struct entry *entry);

// Whether it is IPFS content, or on a wrapper's host: either only carries other people's pages.
bool entry_is_on_relay(const struct entry *entry);

// Whether it stands for any e-mail address, and nothing else in it singles out one user's page. On
// a host that many share, such as accounts.example/signin?email=*@*, it would cover them all.
bool entry_needs_address(const struct entry *entry);
