#include "core/base/digits.h"

size_t digits_read(struct span text, struct span alphabet, uint8_t *digits) {
    for (size_t i = 0; i < text.length; i++) {
        digits[i] = (uint8_t)span_find(alphabet, text.data[i]);
        if (digits[i] == alphabet.length) {
            return i;
        }
    }
    return text.length;
}

size_t digits_regroup(const uint8_t *digits, size_t count, unsigned from_bits, unsigned to_bits,
                      uint8_t *out) {
    size_t written = 0;
    uint32_t waiting = 0;
    unsigned waiting_bits = 0;
    for (size_t i = 0; i < count; i++) {
        waiting = waiting << from_bits | digits[i];
        waiting_bits += from_bits;
        while (waiting_bits >= to_bits) {
            waiting_bits -= to_bits;
            out[written++] = (uint8_t)(waiting >> waiting_bits & ((1U << to_bits) - 1));
        }
    }
    return written;
}

size_t digits_rebase(const uint8_t *digits, size_t count, unsigned from_base, unsigned to_base,
                     uint8_t *out) {
    // Built with the lowest digit first, then turned round.
    size_t written = 0;
    for (size_t i = 0; i < count;) {
        // Divisions are slow, so each pass takes as many digits as cannot overflow.
        uint32_t carry = 0;
        uint32_t scale = 1;
        for (; i < count && scale <= (1U << 24) / from_base; i++) {
            carry = carry * from_base + digits[i];
            scale *= from_base;
        }
        for (size_t at = 0; at < written; at++) {
            carry += out[at] * scale;
            out[at] = (uint8_t)(carry % to_base);
            carry /= to_base;
        }
        for (; carry; carry /= to_base) {
            out[written++] = (uint8_t)(carry % to_base);
        }
    }
    for (size_t at = 0; at < written / 2; at++) {
        uint8_t low = out[at];
        out[at] = out[written - 1 - at];
        out[written - 1 - at] = low;
    }
    return written;
}
