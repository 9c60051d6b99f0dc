#include "core/base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

__attribute__((nonnull)) static uint64_t hash_long(const void *bytes, size_t length,
                                                   uint64_t seed) {
    return XXH64(bytes, length, seed);
}

// XXH3 is the faster on short keys. Its code for long ones would add 7 KB to the WebAssembly.
uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed) {
    return length <= 64 ? XXH3_64bits_withSeed(bytes, length, seed)
                        : hash_long(bytes, length, seed);
}
