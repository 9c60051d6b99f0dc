// What a file's name and first bytes tell: that it is no feed at all, or what kind of threat it
// has.
#pragma once

#include "feed/base/input.h"

// Refuses to take a file called "whitelist" for threats, unless the operator names its format.
bool screening_check_name(struct reading *reading);

// Why an archive's member is not read, or NULL. It ends the reading of an office document.
const char *screening_reason_to_skip_member(struct reading *reading, const char *path);

// Refuses binary files and web pages.
bool screening_check_text(const struct input *input);

// For entries that state none.
enum category screening_category(const struct input *input);
