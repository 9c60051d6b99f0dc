#include "feed/config.h"

#include "feed/location.h"
#include "native/files.h"

#include <ini.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MAX_NAME_BYTES = 80,
    MAX_LINE_BYTES = 8192,
    MAX_FILE_BYTES = 1024 * 1024,
};

// Returns a copy that lives as long as the config. Failure shows in `config->strings.failed`.
static const char *keep(struct config *config, struct span text) {
    char *copy =
        buffer_reserve(&config->strings, sizeof copy) ? strndup(text.data, text.length) : NULL;
    if (!copy) {
        config->strings.failed = true;
        return "";
    }
    buffer_append(&config->strings, &copy, sizeof copy);
    return copy;
}

static const char *keep_optional(struct config *config, const char *text) {
    return text ? keep(config, span_of(text)) : NULL;
}

static bool check_memory(const struct config *config, struct problem *problem) {
    bool failed = config->strings.failed || config->feeds.failed || config->protect.failed ||
                  config->allow.failed;
    return !failed || fail_memory(problem);
}

void config_free(struct config *config) {
    for (size_t i = 0; i < BUFFER_COUNT(&config->strings, char *); i++) {
        free(BUFFER_ITEMS(&config->strings, char *)[i]);
    }
    buffer_free(&config->strings);
    buffer_free(&config->feeds);
    buffer_free(&config->protect);
    buffer_free(&config->allow);
    *config = (struct config){0};
}

static bool is_key(const char *key, const char *name) {
    return strcasecmp(key, name) == 0;
}

// The list

static bool parse_rate(const char *text, double *rate, struct problem *problem) {
    char *end;
    *rate = strtod(text, &end);
    if (*end == '%') {
        *rate /= 100;
        end++;
    }
    return (!*end && *rate > 0 && *rate < 1) ||
           fail(problem, "false-hit-rate must lie between 0 and 1, as in 0.0005, not \"%s\"", text);
}

static bool parse_duration(const char *text, int64_t *seconds, struct problem *problem) {
    static const struct {
        const char *name;
        int seconds;
    } units[] = {
        {"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}, {"weeks", 604800}};
    char *end;
    long long count = strtoll(text, &end, 10);
    struct span unit = span_trim(span_of(end));
    for (size_t i = 0; i < COUNT_OF(units) && unit.length && count > 0 && count < 1000000; i++) {
        if (strncasecmp(units[i].name, unit.data, unit.length) == 0) {
            *seconds = count * units[i].seconds;
            return true;
        }
    }
    return fail(problem, "stale-after must be a time such as 12h or 2d, not \"%s\"", text);
}

bool config_set(struct config *config, const char *key, const char *value,
                struct problem *problem) {
    const char *kept = keep(config, span_of(value));
    if (!value[0]) {
        return fail(problem, "%s has no value", key);
    }
    if (is_key(key, "false-hit-rate")) {
        return parse_rate(value, &config->false_hit_rate, problem);
    }
    if (is_key(key, "stale-after")) {
        return parse_duration(value, &config->stale_after_seconds, problem);
    }
    if (is_key(key, "name")) {
        config->name = kept;
    } else if (is_key(key, "contact")) {
        config->contact = kept;
    } else if (is_key(key, "suffixes")) {
        config->suffixes = kept;
    } else if (is_key(key, "protect")) {
        buffer_append(&config->protect, &kept, sizeof kept);
    } else if (is_key(key, "allow")) {
        buffer_append(&config->allow, &kept, sizeof kept);
    } else {
        return fail(problem,
                    "unknown key \"%s\"; [list] has name, contact, protect, allow, suffixes, "
                    "false-hit-rate and stale-after",
                    key);
    }
    return check_memory(config, problem);
}

// Feeds

static bool is_name_taken(const struct config *config, struct span name) {
    for (size_t i = 0; i < BUFFER_COUNT(&config->feeds, struct feed_source); i++) {
        if (span_equals(name, span_of(BUFFER_ITEMS(&config->feeds, struct feed_source)[i].name))) {
            return true;
        }
    }
    return span_equals(name, SPAN("manual"));
}

static bool check_name(const struct config *config, struct span name, struct problem *problem) {
    if (!name.length || name.length > MAX_NAME_BYTES || span_find(name, '/') < name.length) {
        return fail(problem, "a feed's name must have 1 to %d bytes and no slash", MAX_NAME_BYTES);
    }
    if (span_equals(name, SPAN("manual"))) {
        return fail(problem, "the feed name \"manual\" is kept for entries added by hand");
    }
    return !is_name_taken(config, name) ||
           fail(problem, "two feeds are named \"%.*s\"", (int)name.length, name.data);
}

static const char *default_name(struct config *config, const char *location) {
    struct span base = location_base_name(location);
    int length = base.length < MAX_NAME_BYTES ? (int)base.length : MAX_NAME_BYTES;
    char name[MAX_NAME_BYTES + 16];
    snprintf(name, sizeof name, "%.*s", length, base.data);
    for (int number = 2; is_name_taken(config, span_of(name)); number++) {
        snprintf(name, sizeof name, "%.*s-%d", length, base.data, number);
    }
    return keep(config, span_of(name));
}

bool config_add_feed(struct config *config, const char *argument,
                     const struct feed_source *defaults, struct problem *problem) {
    struct span name = {argument, strcspn(argument, "=/")};
    bool is_named = argument[name.length] == '=' && !file_exists(argument);
    if (is_named && !check_name(config, name, problem)) {
        return false;
    }
    struct feed_source feed = *defaults;
    feed.location = keep(config, span_of(is_named ? argument + name.length + 1 : argument));
    feed.name = is_named ? keep(config, name) : default_name(config, argument);
    feed.format = keep_optional(config, feed.format);
    feed.column = keep_optional(config, feed.column);
    feed.header = keep_optional(config, feed.header);
    feed.credit = keep_optional(config, feed.credit);
    buffer_append(&config->feeds, &feed, sizeof feed);
    return check_memory(config, problem);
}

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
        if (is_key(key, texts[i].key)) {
            bool is_first = !*texts[i].value;
            *texts[i].value = value;
            return is_first || fail(problem, "%s is given twice", key);
        }
    }
    if (is_key(key, "category")) {
        feed->has_category = category_from_name(span_of(value), &feed->category);
        return feed->has_category ||
               fail(problem, "category must be phishing, malware, scam or other");
    }
    if (is_key(key, "redistribute")) {
        feed->is_private = is_key(value, "no") || is_key(value, "false");
        return feed->is_private || is_key(value, "yes") || is_key(value, "true") ||
               fail(problem, "redistribute must be yes or no");
    }
    return fail(problem,
                "unknown key \"%s\"; a feed has location, format, column, header, credit, "
                "category and redistribute",
                key);
}

// The file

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
    return check_memory(file->config, file->problem);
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
    file->feed.name = keep(file->config, name);
    return check_name(file->config, name, file->problem);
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
    bool is_location = is_key(key, "location") || is_key(key, "protect") || is_key(key, "allow") ||
                       is_key(key, "suffixes");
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
    const char *value = keep(file->config, text);
    if (is_relative_path(key, value)) {
        value = keep(file->config, span_of(path_join(file->folder, value).text));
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
