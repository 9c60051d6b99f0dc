// What a build reads: from an INI file, then from the command line.
#pragma once

#include "core/base/buffer.h"
#include "feed/base/source.h"

struct feed_config {
    struct feed_source source;
    bool is_trusted; // it may list known sites
    bool widens;
    int64_t keep_seconds;    // or 0
    int64_t max_age_seconds; // or 0
};

// Start from {0}. It owns every string in it. A setting that is not given is NULL or 0.
struct config {
    const char *name;
    const char *contact;
    const char *extension; // where the operator offers the browser extension
    const char *suffixes;  // the location of a Public Suffix List
    double false_hit_rate;
    int64_t stale_after_seconds;
    uint32_t newest;
    struct buffer feeds;   // struct feed_config
    struct buffer protect; // const char *, locations
    struct buffer allow;   // const char *, locations
    struct buffer strings;
};

static inline size_t config_feed_count(const struct config *config) {
    return BUFFER_COUNT(&config->feeds, struct feed_config);
}

static inline const struct feed_config *config_feed(const struct config *config, size_t index) {
    return BUFFER_ITEMS(&config->feeds, struct feed_config) + index;
}

bool config_has_feed(const struct config *config, struct span name);

// Relative paths in the file start at its folder.
bool config_read_file(struct config *config, const char *path, struct problem *problem);

// These set one key of the [list] section, or of a feed's. The command's options of the same names
// come through here too.
bool config_set(struct config *config, const char *key, const char *value, struct problem *problem);
bool config_set_feed(struct config *config, struct feed_config *feed, const char *key,
                     const char *value, struct problem *problem);

// Adds a FEED or NAME=FEED argument, with the other fields of `defaults`. A default name is the
// base name, numbered when taken; a given name that is taken, or is "manual", is an error.
bool config_add_feed(struct config *config, const char *argument,
                     const struct feed_config *defaults, struct problem *problem);

void config_free(struct config *config);
