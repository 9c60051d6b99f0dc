// Opens what --list names, or says why not.
#pragma once

#include "check/list_set.h"
#include "cli/arguments.h"
#include "store/locked_list.h"

#define LISTS_OPTION                                                                               \
    LIST_OPTION("the list's folder, or a copy of its public/ folder", .may_repeat = true)

// What each list publishes. Free the set whatever the result.
bool open_lists(const struct arguments *arguments, struct list_set *lists);

// The list's own entries, to read. It does not wait for a build.
struct locked_list *open_store(const struct arguments *arguments);
