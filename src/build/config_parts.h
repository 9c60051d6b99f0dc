// What config.c lends to config_file.c.
#pragma once

#include "build/config.h"

#include <strings.h>

// Returns a copy that lives as long as the config. Failure shows in config_check_memory.
const char *config_keep(struct config *config, struct span text);
bool config_check_memory(const struct config *config, struct problem *problem);
bool config_check_feed_name(const struct config *config, struct span name, struct problem *problem);

static inline bool config_is_word(const char *text, const char *word) {
    return strcasecmp(text, word) == 0;
}
