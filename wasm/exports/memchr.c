// Every split of a URL or a batch is a memchr, and Emscripten's has no vectors.
#include "core/scan.h"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): each libc has its own
void *memchr(const void *bytes, int byte, size_t length) {
    struct span text = {bytes, length};
    for (size_t at = 0; at < length; at += CHUNK_BYTES) {
        uint32_t found = 0;
        if (length >= CHUNK_BYTES) {
            unsigned overlap;
            found = MASK(chunk_at(text, at, &overlap) == (uint8_t)byte);
            found >>= overlap;
        }
        for (size_t i = 0; length < CHUNK_BYTES && i < length && !found; i++) {
            found = (uint32_t)(text.data[i] == (char)byte) << i;
        }
        if (found) {
            return (char *)bytes + at + __builtin_ctz(found);
        }
    }
    return NULL;
}
