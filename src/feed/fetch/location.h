// Where a feed comes from: a file, an address or "-", with ${VARIABLES} for what must stay secret.
#pragma once

#include "core/base/buffer.h"
#include "native/system/problem.h"

// Anything with a scheme, so that "ftp://…" is refused as an address and not sought as a file.
bool location_is_address(const char *location);

// What to call it in public: no folder, host, query or anything else that may be a key.
struct span location_base_name(const char *location);

// Replaces `out` with `text`, NUL-terminated, each ${NAME} taken from the environment. The
// values are appended to `secrets`, each ending in a NUL.
bool location_expand(const char *text, struct buffer *out, struct buffer *secrets,
                     struct problem *problem);
