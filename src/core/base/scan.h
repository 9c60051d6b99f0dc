// Vector scans that recognise text which is already canonical, as most URLs are. They are written
// once in the compiler's vector types; only `mask_of` names an instruction set.
#pragma once

#include "core/base/bytes.h"
#include "core/base/compact.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

enum {
    CHUNK_BYTES = 16,
    SCAN_HOST_BYTES = 64
};

typedef uint8_t chunk __attribute__((vector_size(CHUNK_BYTES)));

// One bit for each lane in which a comparison held.
ALWAYS_INLINE uint32_t mask_of(chunk lanes) {
#if defined(__wasm_simd128__)
    return wasm_i8x16_bitmask((v128_t)lanes);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
#else
    const uint64_t tops = UINT64_C(0x8080808080808080);
    const uint64_t gather = UINT64_C(0x0002040810204081);
    uint64_t low = (load_u64(&lanes) & tops) * gather >> 56;
    uint64_t high = (load_u64((const char *)&lanes + 8) & tops) * gather >> 56;
    return (uint32_t)(low | high << 8);
#endif
}

#define MASK(comparison) mask_of((chunk)(comparison))

ALWAYS_INLINE chunk chunk_load(const char *bytes) {
    chunk loaded;
    memcpy(&loaded, bytes, CHUNK_BYTES);
    return loaded;
}

// Loads the bytes from `start` without reading past the text. Near its end the load begins
// earlier: shift masks right by `*overlap`. Lanes past the end then read as clear bits, or as NUL.
static inline chunk chunk_at(struct span text, size_t start, unsigned *overlap) {
    chunk bytes = {0};
    *overlap = 0;
    if (text.length >= CHUNK_BYTES) {
        size_t last = text.length - CHUNK_BYTES;
        size_t from = start < last ? start : last;
        *overlap = (unsigned)(start - from);
        memcpy(&bytes, text.data + from, CHUNK_BYTES);
    } else if (start < text.length) {
        memcpy(&bytes, text.data + start, text.length - start);
    }
    return bytes;
}

// The length of the run of [a-z0-9._-] at `start`, and a bit for each dot in it. A result of
// SCAN_HOST_BYTES means that the run may go on.
ALWAYS_INLINE size_t scan_host(struct span text, size_t start, uint64_t *dots) {
    uint64_t plain = 0;
    *dots = 0;
    for (unsigned at = 0; at < SCAN_HOST_BYTES; at += CHUNK_BYTES) {
        unsigned overlap;
        chunk c = chunk_at(text, start + at, &overlap);
        uint32_t allowed = MASK(((chunk)(c - 'a') < 26) | ((chunk)(c - '0') < 10) | (c == '.') |
                                (c == '-') | (c == '_'));
        plain |= (uint64_t)(allowed >> overlap) << at;
        *dots |= (uint64_t)(MASK(c == '.') >> overlap) << at;
        if (allowed >> overlap != 0xffff) {
            size_t length = (size_t)__builtin_ctzll(~plain);
            *dots &= (UINT64_C(1) << length) - 1;
            return length;
        }
    }
    return SCAN_HOST_BYTES;
}

// Whether a path and query, with no fragment, hold nothing that canonicalising or matching would
// rewrite, but for a slash at the very end. Errs towards false.
static inline bool scan_is_plain_path(struct span text) {
    uint32_t after_slash = 0;
    for (size_t at = 0; at < text.length; at += CHUNK_BYTES) {
        unsigned overlap;
        chunk c = chunk_at(text, at, &overlap);
        uint32_t odd = MASK(((chunk)(c - '!') > '~' - '!') | (c == '%') | (c == '\\') | (c == ';') |
                            (c == '@'));
        uint32_t odd_after_slash = MASK((c == '/') | (c == '.') | (c == '?'));
        after_slash = after_slash >> CHUNK_BYTES | MASK(c == '/') >> overlap << 1;
        size_t left = text.length - at;
        uint32_t inside = left < CHUNK_BYTES ? (1U << left) - 1 : 0xffff;
        if ((odd >> overlap | (odd_after_slash >> overlap & after_slash)) & inside) {
            return false;
        }
    }
    return true;
}

// A bit for each of the 16 bytes from `start` that a canonical form escapes, or that is in `also`.
static inline uint32_t scan_escapes(struct span text, size_t start, const char *also) {
    unsigned overlap;
    chunk c = chunk_at(text, start, &overlap);
    chunk found = (chunk)(((chunk)(c - '!') > '~' - '!') | (c == '#') | (c == '%'));
    for (; *also; also++) {
        found |= (chunk)(c == (uint8_t)*also);
    }
    return mask_of(found) >> overlap;
}

// Whether any byte is a control character.
static inline bool scan_has_control(struct span text) {
    for (size_t at = 0; at < text.length; at += CHUNK_BYTES) {
        unsigned overlap;
        uint32_t controls = MASK(chunk_at(text, at, &overlap) < ' ');
        if (text.length < CHUNK_BYTES ? controls & ((1U << text.length) - 1) : controls) {
            return true;
        }
    }
    return false;
}
