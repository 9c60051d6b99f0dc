// Several lists checked as one, each following its newest version.
#pragma once

#include "list/reader.h"

// Start from {.warn = ...}.
struct list_set {
    warning_function warn; // told of a list that is stale, or whose new version cannot be read
    struct buffer members;
};

// `folder` must outlive the set.
bool list_set_add(struct list_set *set, const char *folder, struct problem *problem);
void list_set_free(struct list_set *set);

// Takes newer versions. Cheap enough for each batch of lines.
void list_set_refresh(struct list_set *set);

// Asks only the filters. Safe on several threads, each with its own parser.
bool list_set_may_match(const struct list_set *set, struct url_parser *parser, struct span url);

// Valid until the set's next check.
struct answer {
    struct finding finding;
    const char *list; // the name of the list that did not call it clean, where there are several
};

// The first list that has the URL answers, else the first that cannot tell.
void list_set_check(struct list_set *set, struct span url, struct answer *answer);

// The same for a URL as a person gives it: perhaps defanged, or one field among several.
void list_set_check_typed(struct list_set *set, struct span text, struct answer *answer);
