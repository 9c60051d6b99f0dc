// public/index.html: what a person sees who opens the list's link. It is one file with its style
// and script inside, so that every host can serve it and a `?token=` needs no passing on.
#pragma once

#include "list/manifest.h"

#define PAGE_FILE "index.html"

struct page {
    const struct manifest *manifest;
    const struct public_key *key;
    const char *extension_url; // empty when the operator offers none
};

// Replaces the page, unless the operator has put one of their own there. It is not synced to the
// disk: the next version repairs what a power cut leaves.
bool page_write(const char *public_folder, const struct page *page, struct problem *problem);
