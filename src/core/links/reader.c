#include "core/links/reader.h"

#include "core/links/characters.h"
#include "core/links/domains.h"
#include "core/links/name.h"
#include "core/links/tail.h"
#include "core/url/address.h"

enum {
    // How far a link is read when the search goes on inside it, which keeps the search linear.
    INNER_LINK_BYTES = 256,
    LOCAL_PART_BYTES = 64,
    QUOTED_LINK_BYTES = 2048,
    IPV6_BYTES = 45,
};

struct word_reader {
    struct link_search *search;
    const struct word *word;
    struct span text;
    size_t covered;  // the end of the last likely link
    bool is_literal; // the word has escapes, and this is its text without them undone
    struct link link;
};

static char byte_before(struct span text, size_t at) {
    return at ? text.data[at - 1] : ' ';
}

static struct span between(struct span text, size_t start, size_t end) {
    return (struct span){text.data + start, end - start};
}

static void add_reading(struct word_reader *reader, size_t start, size_t end) {
    struct link *link = &reader->link;
    if (link->reading_count < LINK_MAX_READINGS) {
        link->readings[link->reading_count++] =
            (struct link_reading){between(reader->text, start, end),
                                  word_origin(reader->word, start), word_origin(reader->word, end)};
    }
}

// In href="https://h.example/my file" the blank is part of the URL.
static void add_quoted_reading(struct word_reader *reader) {
    struct link *link = &reader->link;
    struct span source = reader->search->source;
    size_t start = link->readings[0].start, end = reader->word->end;
    if (byte_before(source, start) != '"' || link->reading_count == LINK_MAX_READINGS) {
        return;
    }
    while (end < source.length && end - start < QUOTED_LINK_BYTES &&
           !is_one_of(source.data[end], "\"\n")) {
        end++;
    }
    if (end > reader->word->end && end < source.length && source.data[end] == '"') {
        link->readings[link->reading_count++] =
            (struct link_reading){between(source, start, end), start, end};
    }
}

static void emit(struct word_reader *reader, enum link_kind kind) {
    struct link_search *search = reader->search;
    reader->link.kind = kind;
    search->has_found_url |= kind == LINK_URL;
    search->is_stopped |= !search->visit(search->context, &reader->link);
}

// Collects the readings of the link that starts at `start`, and returns where the search goes on.
static size_t read_extent(struct word_reader *reader, size_t start, const struct name *name,
                          bool is_inner, struct tail *tail) {
    struct link *link = &reader->link;
    struct span text = reader->text;
    if (is_inner && text.length - name->wide_end > INNER_LINK_BYTES) {
        text.length = name->wide_end + INNER_LINK_BYTES;
    }
    tail_read(text, name->wide_end, byte_before(text, start), link->has_scheme, tail);
    // A path shows that the whole name is meant, if only as far as its end goes.
    bool takes_tail = name->end == name->wide_end || tail->has_path;
    size_t end = takes_tail ? tail->ends[0] : name->end;
    link->reading_count = 0;
    add_reading(reader, start, end);
    for (size_t i = takes_tail ? 1 : 0; i < tail->end_count; i++) {
        add_reading(reader, start, tail->ends[i]);
    }
    if (name->end != name->wide_end && takes_tail) {
        add_reading(reader, start, name->end);
    }
    if (!link->has_scheme && name->wide_start != start) {
        add_reading(reader, name->wide_start, end);
        add_reading(reader, name->wide_start, tail->ends[0]);
    }
    if (tail->has_path) {
        add_quoted_reading(reader);
    }
    link->is_defanged = word_is_defanged(reader->word, start, end);
    if (is_inner || name->end != name->wide_end) {
        return name->end;
    }
    reader->covered = end;
    return tail->next_field && tail->next_field < end ? tail->next_field : end;
}

static size_t label_start(struct span text, size_t start, size_t end) {
    while (end > start && text.data[end - 1] != '.') {
        end--;
    }
    return end;
}

// "h.example.Then" is a name and a new sentence that lacks its blank.
static void leave_out_next_sentence(const struct word_reader *reader, struct name *name) {
    struct span text = reader->text;
    if (name->end < text.length && text.data[name->end] == '/') {
        return;
    }
    size_t label = label_start(text, name->start, name->end);
    if (label == name->start || label + 2 > name->end || text.data[label] < 'A' ||
        text.data[label] > 'Z' || text.data[label + 1] < 'a') {
        return;
    }
    size_t before = label_start(text, name->start, label - 1);
    if (before > name->start && text.data[before] >= 'a' &&
        top_level_domain_exists(reader->search->domains, between(text, before, label - 1))) {
        name->end = label - 1;
    }
}

// "2001:db8::1", with or without brackets. Returns its end, or `at`.
static size_t ipv6_end(struct span text, size_t at, char bracketed[IPV6_BYTES + 2]) {
    size_t length = 0;
    bracketed[0] = '[';
    for (; length < IPV6_BYTES && at + length < text.length; length++) {
        char c = text.data[at + length];
        if (ascii_hex_value(c) < 0 && c != ':') {
            break;
        }
        bracketed[length + 1] = c;
    }
    bracketed[length + 1] = ']';
    uint16_t pieces[8];
    bool is_whole = at + length == text.length || !is_name_byte(text.data[at + length]);
    bool is_address = is_whole && length > strlen("a::b") &&
                      ipv6_parse((struct span){bracketed, length + 2}, pieces);
    return is_address ? at + length : at;
}

static size_t read_bare_ipv6(struct word_reader *reader, size_t at) {
    char bracketed[IPV6_BYTES + 2];
    size_t end = ipv6_end(reader->text, at, bracketed);
    if (end > at) {
        reader->link.has_scheme = reader->link.is_defanged = false;
        reader->link.reading_count = 0;
        add_reading(reader, at, end);
        reader->link.readings[0].text = (struct span){bracketed, end - at + 2};
        emit(reader, LINK_ADDRESS);
    }
    return end;
}

static struct name host_at(const struct word_reader *reader, size_t at) {
    struct span text = reader->text;
    if (at < text.length && text.data[at] == '[') {
        size_t end = at + 1;
        while (end < text.length &&
               (ascii_hex_value(text.data[end]) >= 0 || is_one_of(text.data[end], ":."))) {
            end++;
        }
        end = end > at + 2 && end < text.length && text.data[end] == ']' ? end + 1 : at;
        return (struct name){at, at, end, end, true};
    }
    struct name name = name_at(text, at, true);
    leave_out_next_sentence(reader, &name);
    bool is_cut_at_seam = name.end < name.wide_end && (uint8_t)text.data[name.end] > 0x7f;
    if (is_cut_at_seam &&
        !top_level_domain_exists(reader->search->domains, between(text, at, name.end)) &&
        top_level_domain_exists(reader->search->domains, between(text, at, name.wide_end))) {
        name.end = name.wide_end;
    }
    return name;
}

// Where a browser finds the host: after the last '@' before the path. `is_in_doubt` says that the
// text before it may instead be a host and the next field, as in "https://h.example,me@m.example".
static size_t after_userinfo(struct span text, size_t at, bool *is_in_doubt) {
    size_t host = at;
    bool has_separator = false;
    for (; at < text.length && !is_one_of(text.data[at], "/\\?# "); at++) {
        char c = text.data[at];
        has_separator |= !is_name_byte(c) && !is_one_of(c, ".:%@+=");
        if (c == '@') {
            host = at + 1;
            *is_in_doubt = has_separator;
        }
    }
    return host;
}

static size_t read_url(struct word_reader *reader, size_t start, size_t authority) {
    struct span text = reader->text;
    enum link_kind kind = reader->is_literal ? LINK_UNLIKELY : LINK_URL;
    struct tail tail;
    struct name name = host_at(reader, authority);
    reader->link.has_scheme = true;
    bool is_in_doubt = false;
    bool is_plain = name.wide_end == text.length || text.data[name.wide_end] == '/';
    size_t host = is_plain ? authority : after_userinfo(text, authority, &is_in_doubt);
    if (host > authority) {
        struct name browsers = host_at(reader, host);
        if (!is_in_doubt) {
            name = browsers;
        } else if (browsers.end > host) {
            read_extent(reader, start, &browsers, true, &tail);
            emit(reader, LINK_UNLIKELY);
        }
    }
    if (name.end == name.start) {
        return authority;
    }
    size_t next = read_extent(reader, start, &name, false, &tail);
    emit(reader, kind);
    return next;
}

// "first.name+tag@" is no host.
static bool is_local_part(struct span text, size_t end) {
    size_t limit = end + LOCAL_PART_BYTES;
    while (end < text.length && end < limit &&
           (is_name_byte(text.data[end]) || is_one_of(text.data[end], ".+"))) {
        end++;
    }
    return end + 1 < text.length && text.data[end] == '@' && !scheme_at(span_from(text, end + 1));
}

static size_t read_name(struct word_reader *reader, struct name *name) {
    struct span text = reader->text;
    leave_out_next_sentence(reader, name);
    struct span host = between(text, name->start, name->end);
    size_t last_label = label_start(text, name->start, name->end);
    uint32_t address;
    bool is_address = ipv4_parse_canonical(host, &address);
    bool could_be_host = last_label + 2 <= name->end && !ascii_is_digit(text.data[last_label]);
    if (!(is_address || could_be_host) || is_local_part(text, name->wide_end)) {
        return name->end;
    }
    char before = byte_before(text, name->wide_start);
    char second_before = name->wide_start ? byte_before(text, name->wide_start - 1) : ' ';
    bool is_in_path = !is_address && is_one_of(before, "/\\") && second_before != before;
    bool is_likely =
        !is_in_path && (is_address || top_level_domain_exists(reader->search->domains, host));
    struct tail tail;
    reader->link.has_scheme = false;
    size_t next =
        read_extent(reader, name->start, name, !is_likely || name->start < reader->covered, &tail);
    // "good.example@bad.example/login" is a URL, and "me@mail.example?subject=hi" is not.
    bool has_slash = tail.has_path && text.data[name->wide_end] != '?';
    if (before == '@' && is_name_byte(second_before) && !has_slash) {
        emit(reader, LINK_EMAIL);
    } else if (!is_address || tail.has_path || reader->link.is_defanged) {
        emit(reader, is_likely ? LINK_URL : LINK_UNLIKELY);
    } else if (reader->search->takes_addresses) {
        emit(reader, LINK_ADDRESS);
    }
    return next;
}

// Reads what starts at `at`, and returns a later place.
static size_t read_next(struct word_reader *reader, size_t at) {
    struct span text = reader->text;
    bool is_covered = at < reader->covered;
    size_t scheme = scheme_at(span_from(text, at));
    if (scheme) {
        return is_covered ? at + scheme : read_url(reader, at, at + scheme);
    }
    // The "2F" of "%2Fh.example" is no part of the name.
    if (text.data[at] == '%' && at + 2 < text.length && ascii_hex_value(text.data[at + 1]) >= 0 &&
        ascii_hex_value(text.data[at + 2]) >= 0) {
        return at + strlen("%2F");
    }
    if (reader->search->takes_addresses && !is_covered && !reader->is_literal) {
        size_t end = read_bare_ipv6(reader, at);
        if (end > at) {
            return end;
        }
    }
    struct name name = name_at(text, at, false);
    if (name.end <= name.start) {
        utf8_next(text, &at);
        return name.wide_end > at ? name.wide_end : at;
    }
    bool may_start = !reader->is_literal && (!is_covered || tail_may_break_at(text, name.start));
    return name.has_dot && may_start ? read_name(reader, &name) : name.end;
}

static void read_word(struct link_search *search, const struct word *word, bool is_literal) {
    // The link is left unset: clearing its readings would cost more than finding it.
    struct word_reader reader;
    reader.search = search;
    reader.word = word;
    reader.text = word->text;
    reader.covered = 0;
    reader.is_literal = is_literal;
    for (size_t at = 0; at < word->text.length && !search->is_stopped;) {
        at = read_next(&reader, at);
    }
}

void read_links(struct link_search *search, const struct word *word) {
    read_word(search, word, false);
    // To a browser "https://bad.example\.good.example" is on bad.example.
    if (word->origins && word->text.length < word->end - word->start) {
        const struct word literal = {between(search->source, word->start, word->end), word->start,
                                     word->end, NULL};
        read_word(search, &literal, true);
    }
}
