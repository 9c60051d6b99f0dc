#include "core/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// XXH3 is the faster on short keys. Its code for long ones would add 7 KB to the WebAssembly.
uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed) {
    return length <= 64 ? XXH3_64bits_withSeed(bytes, length, seed) : XXH64(bytes, length, seed);
}
