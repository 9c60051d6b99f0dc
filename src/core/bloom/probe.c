#include "core/bloom/probe.h"

__attribute__((noinline)) void probe_add_scattered(const struct shape *shape, uint8_t *bits,
                                                   uint64_t hash) {
    for (uint32_t left = shape->hashes; left; left--) {
        bit_set(bits, probe_next_scattered(shape, &hash));
    }
}

__attribute__((noinline)) bool probe_has_scattered(const struct shape *shape, const uint8_t *bits,
                                                   uint64_t hash) {
    for (uint32_t left = shape->hashes; left; left--) {
        if (!bit_is_set(bits, probe_next_scattered(shape, &hash))) {
            return false;
        }
    }
    return true;
}
