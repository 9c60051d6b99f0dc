// Gzip through zlib. libarchive skips gzip's checksum, and one wrong byte in a feed can turn a path
// entry into its whole host.
#pragma once

#include "core/base/bytes.h"

struct gunzip;

// NULL when out of memory.
struct gunzip *gunzip_new(void);
void gunzip_free(struct gunzip *gunzip);

// Cuts bytes off `input` and gives what they hold, which may be nothing, until the next call.
// Returns NULL, or what is wrong with them.
const char *gunzip_step(struct gunzip *gunzip, struct span *input, struct span *output);

// Whether the input may end here.
bool gunzip_is_whole(const struct gunzip *gunzip);
