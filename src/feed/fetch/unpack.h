// Finds the files in a feed, however it is compressed or archived.
#pragma once

#include "feed/reading.h"

#define FEED_MAX_BYTES (UINT64_C(4) << 30)

// The bytes of one unpacked file.
struct unpacked;

typedef bool (*unpacked_function)(struct reading *reading, struct unpacked *file);

// Calls `visit` for each file in `descriptor`: itself, or the members of a zip or tar archive.
bool unpack(struct reading *reading, int descriptor, unpacked_function visit);

// The next bytes, valid until the next call. They are empty at the end.
bool unpacked_next(struct unpacked *file, struct span *bytes);
