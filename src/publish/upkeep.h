// Looks after the files of LIST/public: whether the current ones are untouched, and when replaced
// ones go.
#pragma once

#include "list/manifest.h"
#include "store/database.h"

// Whether each file that the manifest names is there, and has not been written since.
bool upkeep_is_untouched(const char *folder, const struct manifest *current);

// Notes which files are no longer current, and deletes those that have had their time.
void upkeep_sweep(const char *folder, const struct manifest *current, struct database *database,
                  int64_t now);

// These delete replaced files at once: all, or those that can hold names. False if one stays.
bool upkeep_delete_replaced(const char *folder, const struct manifest *current);
bool upkeep_delete_replaced_text(const char *folder, const struct manifest *current);
