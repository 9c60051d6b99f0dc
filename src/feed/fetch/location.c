#include "feed/fetch/location.h"

#include <stdio.h>
#include <stdlib.h>

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define LETTERS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    LONGEST_PLAIN_WORD = 15
};

bool location_is_address(const char *location) {
    size_t scheme = strspn(location, LETTERS);
    return scheme > 0 && strncmp(location + scheme, "://", 3) == 0;
}

static struct span last_segment(struct span path) {
    struct span segment = path;
    while (path.length) {
        segment = span_take(&path, '/');
    }
    return segment;
}

// A file name or a plain word. Any other last segment may be a key.
static struct span address_base_name(const char *address) {
    struct span path = {address, strcspn(address, "?#")};
    for (int slash = 0; slash < 3; slash++) {
        span_take(&path, '/');
    }
    struct span name = last_segment(path);
    bool is_file = span_find(name, '.') < name.length;
    bool is_word =
        name.length <= LONGEST_PLAIN_WORD && strspn(name.data, LOWER_CASE "-_") >= name.length;
    return span_first(name, is_file || is_word ? name.length : 0);
}

struct span location_base_name(const char *location) {
    if (strcmp(location, "-") == 0) {
        return SPAN("stdin");
    }
    struct span name = location_is_address(location) ? address_base_name(location)
                                                     : last_segment(span_of(location));
    return name.length && span_find(name, '$') == name.length ? name : SPAN("feed");
}

bool location_expand(const char *text, struct buffer *out, struct buffer *secrets,
                     struct problem *problem) {
    out->length = 0;
    for (const char *mark; (mark = strstr(text, "${"));) {
        char name[128];
        size_t length = strspn(mark + 2, LETTERS "0123456789_");
        if (length == 0 || length >= sizeof name || mark[2 + length] != '}') {
            return fail(problem, "a variable must be written as ${NAME}");
        }
        snprintf(name, sizeof name, "%.*s", (int)length, mark + 2);
        const char *variable = getenv(name);
        struct span value = span_trim(span_of(variable ? variable : ""));
        if (!value.length) {
            return fail(problem, "the environment variable %s is not set", name);
        }
        if (span_find(value, '\n') < value.length || span_find(value, '\r') < value.length) {
            return fail(problem, "the environment variable %s holds a line break", name);
        }
        buffer_append(out, text, (size_t)(mark - text));
        buffer_append_span(out, value);
        buffer_append_span(secrets, value);
        buffer_append_byte(secrets, '\0');
        text = mark + 2 + length + 1;
    }
    buffer_append(out, text, strlen(text) + 1);
    return (!out->failed && !secrets->failed) || fail_memory(problem);
}
