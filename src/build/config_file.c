// The INI file.
#include "build/config_parts.h"
#include "feed/fetch/location.h"
#include "native/system/files.h"

#include <libgen.h>
#include <stdio.h>

enum {
    MAX_LINE_BYTES = 8191,
    MAX_FILE_BYTES = 1024 * 1024,
};

struct ini_file {
    struct config *config;
    struct problem *problem;
    const char *folder;
    int line;
    int section_line;        // 0 before the first section
    struct feed_config feed; // has a name inside a feed's section
};

static bool end_section(struct ini_file *file) {
    if (!file->feed.source.name) {
        return true;
    }
    if (!file->feed.source.location) {
        file->line = file->section_line;
        return fail(file->problem, "the feed \"%s\" has no location", file->feed.source.name);
    }
    buffer_append(&file->config->feeds, &file->feed, sizeof file->feed);
    file->feed = (struct feed_config){0};
    return config_check_memory(file->config, file->problem);
}

static bool begin_section(struct ini_file *file, struct span title) {
    file->section_line = file->line;
    if (span_equals_any_case(title, SPAN("list"))) {
        return true;
    }
    if (!span_starts_with_any_case(title, SPAN("feed "))) {
        return fail(file->problem, "a section must be [list] or [feed NAME]");
    }
    struct span name = span_trim(span_from(title, strlen("feed ")));
    file->feed.source.name = config_keep(file->config, name);
    return config_check_feed_name(file->config, name, file->problem);
}

static bool starts_comment(char c) {
    return c == '#' || c == ';';
}

// A comment starts after a blank, except between quotes.
static struct span value_of(struct span text) {
    struct span trimmed = span_trim(text);
    size_t quoted_length = 0;
    if (span_starts_with(trimmed, SPAN("\""))) {
        quoted_length = (size_t)(trimmed.data - text.data) + span_find(span_from(trimmed, 1), '"');
    }
    for (size_t i = quoted_length + 1; i < text.length; i++) {
        if (starts_comment(text.data[i]) && (text.data[i - 1] == ' ' || text.data[i - 1] == '\t')) {
            text.length = i;
        }
    }
    text = span_trim(text);
    bool is_quoted = text.length >= 2 && text.data[0] == '"' && span_ends_with(text, SPAN("\""));
    return is_quoted ? (struct span){text.data + 1, text.length - 2} : text;
}

static bool is_relative_path(const char *key, const char *value) {
    bool is_location = config_is_word(key, "location") || config_is_word(key, "protect") ||
                       config_is_word(key, "allow") || config_is_word(key, "suffixes");
    return is_location && value[0] != '/' && value[0] != '$' && strcmp(value, "-") != 0 &&
           !location_is_address(value);
}

static bool read_key(struct ini_file *file, struct span line) {
    size_t end = span_find(span_first(line, span_find(line, '=')), ':');
    if (end == line.length) {
        return fail(file->problem, "expected KEY = VALUE, a [section] or a # comment");
    }
    if (!file->section_line) {
        return fail(file->problem, "a key must stand under [list] or [feed NAME]");
    }
    const char *key = config_keep(file->config, span_trim(span_first(line, end)));
    const char *value = config_keep(file->config, value_of(span_from(line, end + 1)));
    if (!value[0]) {
        return fail(file->problem, "%s has no value; one that starts with # or ; needs quotes",
                    key);
    }
    struct path path = path_join(file->folder, value);
    if (is_relative_path(key, value)) {
        value = path.text;
    }
    if (file->feed.source.name) {
        return config_set_feed(file->config, &file->feed, key, value, file->problem);
    }
    return config_set(file->config, key, value, file->problem);
}

static bool read_line(struct ini_file *file, struct span line) {
    if (line.length > MAX_LINE_BYTES) {
        return fail(file->problem, "the line is longer than %d bytes", MAX_LINE_BYTES);
    }
    if (span_find(line, '\0') < line.length) {
        return fail(file->problem, "this is not UTF-8 text");
    }
    line = span_trim(line);
    if (!line.length || starts_comment(line.data[0])) {
        return true;
    }
    size_t title_end = span_find(line, ']');
    if (line.data[0] == '[' && title_end < line.length) {
        return end_section(file) &&
               begin_section(file, span_trim(span_from(span_first(line, title_end), 1)));
    }
    return read_key(file, line);
}

static bool read_lines(struct ini_file *file, struct span text) {
    const struct span byte_order_mark = SPAN("\xEF\xBB\xBF");
    if (span_starts_with(text, byte_order_mark)) {
        text = span_from(text, byte_order_mark.length);
    }
    char line_end = span_find(text, '\n') < text.length ? '\n' : '\r';
    while (text.length) {
        file->line++;
        if (!read_line(file, span_take(&text, line_end))) {
            return false;
        }
    }
    return end_section(file);
}

bool config_read_file(struct config *config, const char *path, struct problem *problem) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    struct buffer text = {0};
    bool ok = file_read(path, MAX_FILE_BYTES, &text, problem);
    struct ini_file file = {.config = config, .problem = problem, .folder = dirname(folder)};
    if (ok && !read_lines(&file, buffer_span(&text))) {
        ok = fail(problem, "%s:%d: %s", path, file.line, problem->text);
    }
    buffer_free(&text);
    return ok;
}
