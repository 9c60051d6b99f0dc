// An entry is what a list holds: a canonical host, path or query, and all that lies under it.
//
//     bad.example    h.example/a/b    h.example/p?id=1    h.example/abc#  (in any letter case)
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
};

enum entry_status {
    ENTRY_OK,
    ENTRY_TOO_LONG,
    ENTRY_NOT_A_URL,
    ENTRY_BAD_HOST,
    ENTRY_EMAIL,
    ENTRY_NO_MEMORY,
};

// Reads one URL or host as feeds write them: defanged (hxxp, [.], (.), [:], [dot]), or behind
// "*." or ".". `entry` points into `out`, whose contents it replaces.
enum entry_status entry_parse(struct url_parser *parser, struct span text, bool any_case,
                              struct buffer *out, struct entry *entry);

// Why a text is no entry, in a few words.
const char *entry_status_text(enum entry_status status);

// The entry whose text, from `entry_parse`, is `text`.
struct entry entry_of_text(struct span text);

static inline bool entry_is_host(const struct entry *entry) {
    return entry->host_length == entry->text.length;
}

static inline struct span entry_host(const struct entry *entry) {
    return span_first(entry->text, entry->host_length);
}

static inline bool entry_is_any_case(const struct entry *entry) {
    return entry->text.data[entry->text.length - 1] == ENTRY_ANY_CASE_MARK;
}

// The entry as people read it, which is also a URL that it covers.
static inline struct span entry_shown(const struct entry *entry) {
    return span_first(entry->text, entry->text.length - entry_is_any_case(entry));
}

static inline struct span entry_path(const struct entry *entry) {
    return span_from(entry_shown(entry), entry->host_length);
}
