// Reads the links in one word.
#pragma once

#include "core/links/links.h"
#include "core/links/word.h"

// One search of one text.
struct link_search {
    struct span source;
    struct span domains;
    link_visitor visit;
    void *context;
    bool takes_addresses;
    bool has_found_url, is_stopped;
};

void read_links(struct link_search *search, const struct word *word);
