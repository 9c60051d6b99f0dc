// Every split of a URL is a memchr, and Emscripten's has no vectors.
#include "core/base/scan.h"

// It reads whole aligned chunks, which may reach past the bytes but never past the memory's end.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): each libc has its own
void *memchr(const void *bytes, int byte, size_t length) {
    const char *start = bytes;
    size_t skipped = (uintptr_t)start % CHUNK_BYTES;
    for (size_t at = 0; at < length; at += CHUNK_BYTES - skipped, skipped = 0) {
        uint32_t found = MASK(*(const chunk *)(start + at - skipped) == (uint8_t)byte) >> skipped;
        if (found) {
            at += (size_t)__builtin_ctz(found);
            return at < length ? (char *)start + at : NULL;
        }
    }
    return NULL;
}
