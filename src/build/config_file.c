// The INI file, through inih.
#include "build/config_parts.h"
#include "feed/fetch/location.h"
#include "native/system/files.h"

#include <ini.h>
#include <libgen.h>
#include <stdio.h>

enum {
    MAX_LINE_BYTES = 8192,
    MAX_FILE_BYTES = 1024 * 1024,
};

static bool set_feed_key(struct feed_source *feed, const char *key, const char *value,
                         struct problem *problem) {
    const struct {
        const char *key;
        const char **value;
    } texts[] = {{"location", &feed->location},
                 {"format", &feed->format},
                 {"column", &feed->column},
                 {"header", &feed->header},
                 {"credit", &feed->credit}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (config_is_word(key, texts[i].key)) {
            bool is_first = !*texts[i].value;
            *texts[i].value = value;
            return is_first || fail(problem, "%s is given twice", key);
        }
    }
    if (config_is_word(key, "category")) {
        feed->has_category = category_from_name(span_of(value), &feed->category);
        return feed->has_category ||
               fail(problem, "category must be phishing, malware, scam or other");
    }
    if (config_is_word(key, "redistribute")) {
        feed->is_private = config_is_word(value, "no") || config_is_word(value, "false");
        return feed->is_private || config_is_word(value, "yes") || config_is_word(value, "true") ||
               fail(problem, "redistribute must be yes or no");
    }
    return fail(problem,
                "unknown key \"%s\"; a feed has location, format, column, header, credit, "
                "category and redistribute",
                key);
}

struct ini_file {
    struct config *config;
    struct problem *problem;
    const char *folder;
    struct span rest;
    int line;
    int section_line;        // 0 before the first section
    struct feed_source feed; // has a name inside a feed's section
    bool failed;
};

static bool end_section(struct ini_file *file) {
    if (!file->feed.name) {
        return true;
    }
    if (!file->feed.location) {
        file->line = file->section_line;
        return fail(file->problem, "the feed \"%s\" has no location", file->feed.name);
    }
    buffer_append(&file->config->feeds, &file->feed, sizeof file->feed);
    file->feed = (struct feed_source){0};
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
    file->feed.name = config_keep(file->config, name);
    return config_check_feed_name(file->config, name, file->problem);
}

// Hands inih its next line. Sections are followed here, since inih cuts long titles short and says
// nothing of an empty section.
static char *next_line(char *out, int capacity, void *context) {
    struct ini_file *file = context;
    if (file->failed || !file->rest.length) {
        return NULL;
    }
    struct span line = span_trim(span_take(&file->rest, '\n'));
    file->line++;
    if (line.length >= (size_t)capacity) {
        file->failed = !fail(file->problem, "the line is longer than %d bytes", capacity - 1);
        return NULL;
    }
    snprintf(out, (size_t)capacity, "%.*s", (int)line.length, line.data);
    if (out[0] == '[') {
        struct span title = span_from(line, 1);
        file->failed =
            !end_section(file) || !begin_section(file, span_trim(span_take(&title, ']')));
    }
    return file->failed ? NULL : out;
}

static bool is_relative_path(const char *key, const char *value) {
    bool is_location = config_is_word(key, "location") || config_is_word(key, "protect") ||
                       config_is_word(key, "allow") || config_is_word(key, "suffixes");
    return is_location && value[0] != '/' && value[0] != '$' && strcmp(value, "-") != 0 &&
           !location_is_address(value);
}

static bool set_key(struct ini_file *file, const char *key, struct span text) {
    if (text.length >= 2 && text.data[0] == '"' && span_ends_with(text, SPAN("\""))) {
        text = (struct span){text.data + 1, text.length - 2};
    }
    if (!file->section_line) {
        return fail(file->problem, "a key must stand under [list] or [feed NAME]");
    }
    if (!text.length) {
        return fail(file->problem, "%s has no value", key);
    }
    const char *value = config_keep(file->config, text);
    if (is_relative_path(key, value)) {
        value = config_keep(file->config, span_of(path_join(file->folder, value).text));
    }
    return file->feed.name ? set_feed_key(&file->feed, key, value, file->problem)
                           : config_set(file->config, key, value, file->problem);
}

static int on_key(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    struct ini_file *file = context;
    file->failed = !set_key(file, key, span_of(value));
    return !file->failed;
}

static bool parse_file(struct ini_file *file) {
    // Debian's inih takes its options at run time.
    ini_max_line = MAX_LINE_BYTES;
    ini_allow_multiline = false;
    ini_stop_on_first_error = true;
    ini_inline_comment_prefixes = ";#";

    const struct span byte_order_mark = SPAN("\xEF\xBB\xBF");
    if (span_starts_with(file->rest, byte_order_mark)) {
        file->rest = span_from(file->rest, byte_order_mark.length);
    }
    if (span_find(file->rest, '\0') < file->rest.length) {
        file->line = 1;
        return fail(file->problem, "this is not UTF-8 text");
    }
    if (ini_parse_stream(next_line, file, on_key, file) != 0 && !file->failed) {
        return fail(file->problem, "expected KEY = VALUE, a [section] or a # comment");
    }
    return !file->failed && end_section(file);
}

bool config_read_file(struct config *config, const char *path, struct problem *problem) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    struct buffer text = {0};
    bool ok = file_read(path, MAX_FILE_BYTES, &text, problem);
    struct ini_file file = {config, problem, dirname(folder), .rest = buffer_span(&text)};
    if (ok && !parse_file(&file)) {
        ok = fail(problem, "%s:%d: %s", path, file.line, problem->text);
    }
    buffer_free(&text);
    return ok;
}
