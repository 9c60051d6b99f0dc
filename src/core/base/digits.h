// Base64, base32, base58 and their like, as arrays of digit values with the highest first. A byte
// is a digit in base 256.
#pragma once

#include "core/base/bytes.h"

#define BASE64_URL_ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

// Reads up to the first character that is not in `alphabet`, and returns how many digits that is.
size_t digits_read(struct span text, struct span alphabet, uint8_t *digits);

// Cuts the same bits into digits of another width, dropping those left over. `out` may be `digits`
// when they get wider. Returns the new count.
size_t digits_regroup(const uint8_t *digits, size_t count, unsigned from_bits, unsigned to_bits,
                      uint8_t *out);

// Writes the same number in another base, with no leading zeros. It takes quadratic time.
size_t digits_rebase(const uint8_t *digits, size_t count, unsigned from_base, unsigned to_base,
                     uint8_t *out);
