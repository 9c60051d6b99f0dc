#include "core/url/punycode.h"

// The parameters of section 5.
enum {
    BASE = 36,
    T_MIN = 1,
    T_MAX = 26,
    SKEW = 38,
    DAMP = 700,
    FIRST_BIAS = 72,
    FIRST_CODE = 128
};

static uint32_t adapt_bias(uint32_t delta, uint32_t handled, bool is_first) {
    delta = is_first ? delta / DAMP : delta / 2;
    delta += delta / handled;
    uint32_t shift = 0;
    for (; delta > (BASE - T_MIN) * T_MAX / 2; shift += BASE) {
        delta /= BASE - T_MIN;
    }
    return shift + (BASE - T_MIN + 1) * delta / (delta + SKEW);
}

static void append_delta(struct buffer *out, uint32_t delta, uint32_t bias) {
    static const char digits[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    for (uint32_t k = BASE;; k += BASE) {
        uint32_t threshold = k <= bias ? T_MIN : k >= bias + T_MAX ? T_MAX : k - bias;
        if (delta < threshold) {
            buffer_append_byte(out, digits[delta]);
            return;
        }
        buffer_append_byte(out, digits[threshold + (delta - threshold) % (BASE - threshold)]);
        delta = (delta - threshold) / (BASE - threshold);
    }
}

void punycode_append(struct buffer *out, const uint32_t *characters, size_t count) {
    buffer_append_span(out, SPAN("xn--"));
    uint32_t basic = 0;
    for (size_t i = 0; i < count; i++) {
        if (characters[i] < FIRST_CODE) {
            buffer_append_byte(out, (char)characters[i]);
            basic++;
        }
    }
    if (basic) {
        buffer_append_byte(out, '-');
    }

    uint32_t code = FIRST_CODE;
    uint32_t bias = FIRST_BIAS;
    uint32_t delta = 0;
    for (uint32_t handled = basic; handled < count; delta++, code++) {
        uint32_t step = UINT32_MAX;
        for (size_t i = 0; i < count; i++) {
            // Characters already handled wrap round to large distances.
            uint32_t distance = characters[i] - code;
            step = distance < step ? distance : step;
        }
        code += step;
        delta += step * (handled + 1);
        for (size_t i = 0; i < count; i++) {
            delta += characters[i] < code;
            if (characters[i] == code) {
                append_delta(out, delta, bias);
                bias = adapt_bias(delta, handled + 1, handled == basic);
                delta = 0;
                handled++;
            }
        }
    }
}
