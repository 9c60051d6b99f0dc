#include "build/config_parts.h"

#include "feed/fetch/location.h"
#include "native/system/files.h"
#include "native/text/duration.h"
#include "store/locked_list.h"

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

static bool parse_newest(const char *text, uint32_t *newest, struct problem *problem) {
    if (config_is_word(text, "all")) {
        *newest = NEWEST_ALL;
        return true;
    }
    char *end;
    long long count = strtoll(text, &end, 10);
    *newest = (uint32_t)count;
    return (!*end && count > 0 && count < NEWEST_ALL) ||
           fail(problem, "newest must be a number of hosts, as in 150000, or all, not \"%s\"",
                text);
}

static bool is_web_address(const char *text) {
    return span_starts_with_any_case(span_of(text), SPAN("https://")) ||
           span_starts_with_any_case(span_of(text), SPAN("http://"));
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
        return duration_parse("stale-after", value, &config->stale_after_seconds, problem);
    }
    if (config_is_word(key, "newest")) {
        return parse_newest(value, &config->newest, problem);
    }
    if (config_is_word(key, "name")) {
        config->name = kept;
    } else if (config_is_word(key, "contact")) {
        config->contact = kept;
    } else if (config_is_word(key, "extension")) {
        if (!is_web_address(value)) {
            return fail(problem, "extension must be an http(s) address, not \"%s\"", value);
        }
        config->extension = kept;
    } else if (config_is_word(key, "suffixes")) {
        config->suffixes = kept;
    } else if (config_is_word(key, "protect")) {
        buffer_append(&config->protect, &kept, sizeof kept);
    } else if (config_is_word(key, "allow")) {
        buffer_append(&config->allow, &kept, sizeof kept);
    } else {
        return fail(problem,
                    "unknown key \"%s\"; [list] has name, contact, protect, allow, suffixes, "
                    "false-hit-rate, stale-after, newest and extension",
                    key);
    }
    return config_check_memory(config, problem);
}

// Feeds

static bool parse_switch(const char *key, const char *text, bool *is_on, struct problem *problem) {
    *is_on = config_is_word(text, "yes") || config_is_word(text, "true");
    return *is_on || config_is_word(text, "no") || config_is_word(text, "false") ||
           fail(problem, "%s must be yes or no", key);
}

static bool set_text(struct config *config, const char **field, const char *key, const char *value,
                     struct problem *problem) {
    if (*field) {
        return fail(problem, "%s is given twice", key);
    }
    *field = config_keep(config, span_of(value));
    return config_check_memory(config, problem);
}

bool config_set_feed(struct config *config, struct feed_config *feed, const char *key,
                     const char *value, struct problem *problem) {
    struct feed_source *source = &feed->source;
    const struct {
        const char *key;
        const char **field;
    } texts[] = {{"location", &source->location},   {"format", &source->format},
                 {"column", &source->column},       {"verdict-column", &source->verdict_column},
                 {"separator", &source->separator}, {"header", &source->header},
                 {"credit", &source->credit}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (config_is_word(key, texts[i].key)) {
            return set_text(config, texts[i].field, key, value, problem);
        }
    }
    if (config_is_word(key, "category")) {
        source->has_category = category_from_name(span_of(value), &source->category);
        return source->has_category ||
               fail(problem, "category must be phishing, malware, scam or other");
    }
    if (config_is_word(key, "redistribute")) {
        bool is_public;
        bool ok = parse_switch(key, value, &is_public, problem);
        source->is_private = !is_public;
        return ok;
    }
    if (config_is_word(key, "trusted")) {
        return parse_switch(key, value, &feed->is_trusted, problem);
    }
    if (config_is_word(key, "widen")) {
        return parse_switch(key, value, &feed->widens, problem);
    }
    if (config_is_word(key, "keep")) {
        return duration_parse(key, value, &feed->keep_seconds, problem);
    }
    if (config_is_word(key, "max-age")) {
        return duration_parse(key, value, &feed->max_age_seconds, problem);
    }
    return fail(problem,
                "unknown key \"%s\"; a feed has location, format, column, separator, "
                "verdict-column, category, header, credit, redistribute, trusted, widen, keep and "
                "max-age",
                key);
}

bool config_has_feed(const struct config *config, struct span name) {
    for (size_t i = 0; i < config_feed_count(config); i++) {
        if (span_equals(name, span_of(config_feed(config, i)->source.name))) {
            return true;
        }
    }
    return false;
}

static bool is_name_taken(const struct config *config, struct span name) {
    return config_has_feed(config, name) || span_equals(name, SPAN("manual"));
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
                     const struct feed_config *defaults, struct problem *problem) {
    struct span name = {argument, strcspn(argument, "=/")};
    bool is_named = argument[name.length] == '=' && !file_exists(argument);
    if (is_named && !config_check_feed_name(config, name, problem)) {
        return false;
    }
    struct feed_config feed = *defaults;
    feed.source.location =
        config_keep(config, span_of(is_named ? argument + name.length + 1 : argument));
    feed.source.name = is_named ? config_keep(config, name) : default_name(config, argument);
    buffer_append(&config->feeds, &feed, sizeof feed);
    return config_check_memory(config, problem);
}
