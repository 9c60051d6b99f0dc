#include "core/links/name.h"

#include "core/base/scan.h"
#include "core/links/characters.h"

enum {
    // A bound on how far a name is read past its likeliest end, which keeps the search linear.
    MOST_SEAMS = 4
};

// A dot or wide dot is part of a name only when more of the name follows.
static bool name_goes_on(struct span word, size_t at, enum character_class dot,
                         bool follows_scheme) {
    if (at == word.length) {
        return false;
    }
    enum character_class next = take_class(word, &at);
    if (next == CHARACTER_UNSPACED) {
        return dot == CHARACTER_DOT || follows_scheme;
    }
    return next == CHARACTER_LETTER || next == CHARACTER_INVISIBLE || word.data[at - 1] == '%';
}

// A seam is where the script changes, or a wide dot stands. One before the first dot is a likelier
// start, and the first one after it the likeliest end.
static struct name read_seams(struct span word, size_t at, bool follows_scheme) {
    struct name name = {at, at, 0, at, false};
    enum character_class last = CHARACTER_DOT;
    for (size_t seams = 0; at < word.length && seams < MOST_SEAMS; name.wide_end = at) {
        size_t here = at;
        enum character_class class = take_class(word, &at);
        if (follows_scheme && word.data[here] == '%') {
            class = CHARACTER_LETTER;
        }
        bool is_dot = class == CHARACTER_DOT || class == CHARACTER_WIDE_DOT;
        if (class == CHARACTER_SEPARATOR ||
            (is_dot && !name_goes_on(word, at, class, follows_scheme))) {
            break;
        }
        if (class == CHARACTER_INVISIBLE) {
            continue;
        }
        bool is_seam = last != CHARACTER_DOT && class != CHARACTER_DOT && class != last;
        if (is_seam && name.has_dot) {
            name.end = seams++ ? name.end : here;
        } else if (is_seam && !follows_scheme && !is_dot) {
            name.start = here;
        }
        bool ends_sentence =
            class == CHARACTER_WIDE_DOT && last == CHARACTER_UNSPACED && !follows_scheme;
        name.has_dot |= is_dot && !ends_sentence && here > name.start;
        last = is_dot && !ends_sentence ? CHARACTER_DOT : class;
    }
    name.end = name.end ? name.end : name.wide_end;
    return name;
}

// The usual name: ASCII in lower case, with nothing after it that could be more of it.
static bool read_plain(struct span word, size_t at, struct name *name) {
    uint64_t dots;
    size_t length = scan_host(word, at, &dots);
    size_t end = at + length;
    uint64_t label_starts = dots << 1 | 1;
    *name = (struct name){at, at, end, end, dots != 0};
    return length < SCAN_HOST_BYTES && !(label_starts & (dots | UINT64_C(1) << length)) &&
           (end == word.length || word.data[end] == '/' || word.data[end] == ':');
}

// Markup and bullets are made of characters that a name may hold.
static void trim(struct span word, struct name *name, bool follows_scheme) {
    while (!follows_scheme && name->start < name->end && is_one_of(word.data[name->start], "._-")) {
        name->start++;
    }
    while (name->end > name->start) {
        size_t last = name->end - 1;
        while (last > name->start && (word.data[last] & 0xc0) == 0x80) {
            last--;
        }
        size_t after = last;
        if (!is_one_of(word.data[last], "._-") && take_class(word, &after) != CHARACTER_INVISIBLE) {
            return;
        }
        name->end = last;
    }
}

struct name name_at(struct span word, size_t at, bool follows_scheme) {
    struct name name;
    if (!read_plain(word, at, &name)) {
        name = read_seams(word, at, follows_scheme);
    }
    // In "one.examplehttps://two.example" the scheme is no part of the first name.
    size_t scheme = scheme_before(word, name.wide_end);
    if (scheme && scheme <= name.wide_end - at) {
        name.wide_end -= scheme;
        name.end = name.end < name.wide_end ? name.end : name.wide_end;
        name.start = name.start < name.end ? name.start : name.end;
    }
    trim(word, &name, follows_scheme);
    return name;
}
