// A list opened for changing: locked, with its key, its store and its last published version.
#pragma once

#include "list/manifest.h"
#include "store/exclusions.h"
#include "store/feed_table.h"

#define NEWEST_ALL UINT32_MAX

enum {
    DEFAULT_NEWEST = 150000
};

struct locked_list {
    struct path public_folder, state_folder;
    int lock;
    struct signing_key key;
    bool has_new_key;
    struct database database;
    struct feed_table feeds;
    struct exclusions exclusions;

    struct manifest previous; // its version is 0 when there is none that can be read
    uint32_t run;             // counts the runs that published, this one included
    bool is_behind;           // state/ is an older copy than public/
    int64_t now; // seconds since 1970, by which to date and age things: see list_time.h
    int64_t doubted_clock;

    // The settings that the next version gets; at first the last one's.
    char id[MANIFEST_TEXT_BYTES], name[MANIFEST_TEXT_BYTES], contact[MANIFEST_TEXT_BYTES];
    double false_hit_rate;
    int64_t stale_after; // milliseconds
    uint32_t newest;     // how many hosts browsers get as plain text
    char extension_url[MANIFEST_TEXT_BYTES];
};

// Without `may_create` it must have been built before. Waits while another run holds it.
struct locked_list *locked_list_open(const char *folder, bool may_create, struct problem *problem);
// For a dry run: takes no lock and writes nothing. A list that does not exist reads as empty.
struct locked_list *locked_list_preview(const char *folder, struct problem *problem);
void locked_list_close(struct locked_list *list);

// Keeps the settings for when public/ is lost.
void locked_list_save_settings(struct locked_list *list);
// An upper bound on what that adds to the store.
size_t locked_list_settings_bytes(const struct locked_list *list);
