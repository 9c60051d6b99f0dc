#include "build/config_parts.h"

#include "feed/fetch/location.h"
#include "native/system/files.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_NAME_BYTES = 80
};

const char *config_keep(struct config *config, struct span text) {
    char *copy =
        buffer_reserve(&config->strings, sizeof copy) ? strndup(text.data, text.length) : NULL;
    if (!copy) {
        config->strings.failed = true;
        return "";
    }
    BUFFER_ITEMS(&config->strings, char *)[BUFFER_COUNT(&config->strings, char *)] = copy;
    config->strings.length += sizeof copy;
    return copy;
}

static const char *keep_optional(struct config *config, const char *text) {
    return text ? config_keep(config, span_of(text)) : NULL;
}

bool config_check_memory(const struct config *config, struct problem *problem) {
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
    const char *kept = config_keep(config, span_of(value));
    if (!value[0]) {
        return fail(problem, "%s has no value", key);
    }
    if (config_is_word(key, "false-hit-rate")) {
        return parse_rate(value, &config->false_hit_rate, problem);
    }
    if (config_is_word(key, "stale-after")) {
        return parse_duration(value, &config->stale_after_seconds, problem);
    }
    if (config_is_word(key, "name")) {
        config->name = kept;
    } else if (config_is_word(key, "contact")) {
        config->contact = kept;
    } else if (config_is_word(key, "suffixes")) {
        config->suffixes = kept;
    } else if (config_is_word(key, "protect")) {
        buffer_append(&config->protect, &kept, sizeof kept);
    } else if (config_is_word(key, "allow")) {
        buffer_append(&config->allow, &kept, sizeof kept);
    } else {
        return fail(problem,
                    "unknown key \"%s\"; [list] has name, contact, protect, allow, suffixes, "
                    "false-hit-rate and stale-after",
                    key);
    }
    return config_check_memory(config, problem);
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

bool config_check_feed_name(const struct config *config, struct span name,
                            struct problem *problem) {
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
    return config_keep(config, span_of(name));
}

bool config_add_feed(struct config *config, const char *argument,
                     const struct feed_source *defaults, struct problem *problem) {
    struct span name = {argument, strcspn(argument, "=/")};
    bool is_named = argument[name.length] == '=' && !file_exists(argument);
    if (is_named && !config_check_feed_name(config, name, problem)) {
        return false;
    }
    struct feed_source feed = *defaults;
    feed.location = config_keep(config, span_of(is_named ? argument + name.length + 1 : argument));
    feed.name = is_named ? config_keep(config, name) : default_name(config, argument);
    feed.format = keep_optional(config, feed.format);
    feed.column = keep_optional(config, feed.column);
    feed.header = keep_optional(config, feed.header);
    feed.credit = keep_optional(config, feed.credit);
    buffer_append(&config->feeds, &feed, sizeof feed);
    return config_check_memory(config, problem);
}
