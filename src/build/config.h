// What a build reads: from an INI file, then from the command line.
#pragma once

#include "core/base/buffer.h"
#include "feed/feed.h"

// Start from {0}. It owns every string in it.
struct config {
    const char *name;            // or NULL
    const char *contact;         // or NULL
    const char *suffixes;        // the location of a Public Suffix List, or NULL
    double false_hit_rate;       // or 0
    int64_t stale_after_seconds; // or 0
    struct buffer feeds;         // struct feed_source
    struct buffer protect;       // const char *, locations
    struct buffer allow;         // const char *, locations
    struct buffer strings;
};

// Relative paths in the file start at its folder.
bool config_read_file(struct config *config, const char *path, struct problem *problem);

// Adds a FEED or NAME=FEED argument, with the other fields of `defaults`. A default name is the
// base name, numbered when taken; a given name that is taken, or is "manual", is an error.
bool config_add_feed(struct config *config, const char *argument,
                     const struct feed_source *defaults, struct problem *problem);

// Sets one key of the [list] section: name, contact, protect, allow, suffixes, false-hit-rate or
// stale-after. The command's options of those names come through here too.
bool config_set(struct config *config, const char *key, const char *value, struct problem *problem);

void config_free(struct config *config);
