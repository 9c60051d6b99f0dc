#include "core/links/tail.h"

#include "core/base/scan.h"
#include "core/links/characters.h"

enum {
    // The likeliest end, and the last one, each take up to two places.
    MOST_CUTS = TAIL_MAX_ENDS - 4
};

// The first byte from `at` at which the text around a URL might resume.
static size_t next_doubt(struct span word, size_t at) {
    for (; at < word.length; at += CHUNK_BYTES) {
        unsigned overlap;
        chunk c = chunk_at(word, at, &overlap);
        chunk outside = (chunk)((chunk)(c - '"') > 'z' - '"') & (chunk)(c != '~');
        chunk marks = (chunk)(((chunk)(c - '\'') <= '*' - '\'') | (c == ',') | ((c | 1) == ';') |
                              ((chunk)(c - '[') <= '^' - '['));
        uint32_t doubts = MASK(outside | marks) >> overlap;
        if (doubts) {
            at += (size_t)__builtin_ctz(doubts);
            break;
        }
    }
    return at < word.length ? at : word.length;
}

bool tail_may_break_at(struct span word, size_t at) {
    char before = word.data[at - 1];
    return before == ',' || before == ';' || before == '\t' || (uint8_t)before > 0x7f;
}

static size_t without(struct span word, size_t start, size_t end, const char *marks) {
    while (end > start && is_one_of(word.data[end - 1], marks)) {
        end--;
    }
    return end;
}

static void add_end(struct tail *tail, size_t end) {
    for (size_t i = 0; i < tail->end_count; i++) {
        if (tail->ends[i] == end) {
            return;
        }
    }
    if (tail->end_count < TAIL_MAX_ENDS) {
        tail->ends[tail->end_count++] = end;
    }
}

#define SENTENCE_MARKS ".,:;!?'*([{\t"
#define EMPHASIS_MARKS "_~+"

struct path_scan {
    size_t likeliest, last;
    size_t cut_count;
    size_t cuts[MOST_CUTS];
    size_t open_brackets;
};

// Whether the text surely resumes with the character from `here` to `next`.
static bool ends_link(struct path_scan *scan, struct span word, size_t here, size_t next,
                      enum character_class class, char opener) {
    char c = word.data[here];
    if (is_one_of(c, ")]}")) {
        return scan->open_brackets-- == 0;
    }
    scan->open_brackets += is_one_of(c, "([{") ? 1 : 0;
    bool is_punctuation = class == CHARACTER_SEPARATOR || class == CHARACTER_WIDE_DOT;
    return c == '|' || (c == opener && is_one_of(c, "'*")) ||
           ((uint8_t)c > 0x7f && is_punctuation) || (c != ':' && scheme_at(span_from(word, next)));
}

static void scan_path(struct path_scan *scan, struct span word, size_t at, char opener,
                      struct tail *tail) {
    bool has_ended = false;
    for (at = next_doubt(word, at); at < word.length && word.data[at] != ' ';
         at = next_doubt(word, at)) {
        size_t here = at;
        enum character_class class = take_class(word, &at);
        if (!has_ended && ends_link(scan, word, here, at, class, opener)) {
            has_ended = true;
            scan->likeliest = here;
        } else if (scan->cut_count < MOST_CUTS && (uint8_t)word.data[here - 1] <= 0x7f) {
            scan->cuts[scan->cut_count++] = here;
        } else if (has_ended) {
            at = here;
            break;
        }
        if (!has_ended && !tail->next_field && tail_may_break_at(word, at)) {
            tail->next_field = at;
        }
    }
    scan->last = at;
    scan->likeliest = has_ended ? scan->likeliest : at;
}

static size_t after_port(struct span word, size_t at, bool has_scheme) {
    size_t end = at;
    if (at < word.length && word.data[at] == ':') {
        while (++end < word.length && ascii_is_digit(word.data[end])) {
        }
    }
    bool is_empty_port = has_scheme && span_starts_with(span_from(word, end), SPAN("/"));
    return end > at + 1 || is_empty_port ? end : at;
}

void tail_read(struct span word, size_t at, char opener, bool has_scheme, struct tail *tail) {
    // "h.example./path" has a host with a final dot.
    if (span_starts_with(span_from(word, at), SPAN("./"))) {
        at++;
    }
    at = after_port(word, at, has_scheme);
    tail->end_count = tail->next_field = 0;
    tail->has_path = at < word.length && is_one_of(word.data[at], has_scheme ? "/?#\\" : "/?#");
    if (!tail->has_path) {
        add_end(tail, at);
        return;
    }
    struct path_scan scan = {0};
    scan_path(&scan, word, at + 1, opener, tail);
    size_t unemphasised = without(word, at, scan.likeliest, SENTENCE_MARKS EMPHASIS_MARKS);
    if (is_one_of(opener, EMPHASIS_MARKS)) {
        add_end(tail, unemphasised);
    }
    add_end(tail, without(word, at, scan.likeliest, SENTENCE_MARKS));
    add_end(tail, unemphasised);
    add_end(tail, scan.likeliest);
    add_end(tail, scan.last);
    for (size_t i = 0; i < scan.cut_count; i++) {
        add_end(tail, without(word, at, scan.cuts[i], SENTENCE_MARKS));
    }
    tail->has_path = tail->ends[0] > at;
}
