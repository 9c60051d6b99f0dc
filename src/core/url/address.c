#include "core/url/address.h"

static const uint64_t too_large = UINT64_C(1) << 32;

// Saturates at `too_large`.
static bool parse_ipv4_number(struct span text, uint64_t *value) {
    if (!text.length) {
        return false;
    }
    int radix = text.data[0] == '0' ? 8 : 10;
    if (span_starts_with(text, SPAN("0x"))) {
        radix = 16;
        text = span_from(text, 2);
    }
    *value = 0;
    for (size_t i = 0; i < text.length; i++) {
        int digit = ascii_hex_value(text.data[i]);
        if (digit < 0 || digit >= radix) {
            return false;
        }
        *value = *value * (uint64_t)radix + (uint64_t)digit;
        *value = *value < too_large ? *value : too_large;
    }
    return true;
}

unsigned ipv4_parse(struct span text, uint32_t *address) {
    *address = 0;
    for (unsigned part = 0; part < 4; part++) {
        uint64_t value;
        if (!parse_ipv4_number(span_take(&text, '.'), &value)) {
            return 0;
        }
        if (!text.length) {
            // The last part fills all the bytes that are left.
            *address |= (uint32_t)value;
            return value < too_large >> (8 * part) ? part + 1 : 0;
        }
        if (value > 255) {
            return 0;
        }
        *address |= (uint32_t)value << (24 - 8 * part);
    }
    return 0;
}

bool ipv4_parse_canonical(struct span text, uint32_t *address) {
    *address = 0;
    size_t at = 0;
    for (int part = 0; part < 4; part++, at++) {
        size_t start = at;
        unsigned value = 0;
        while (at < text.length && ascii_is_digit(text.data[at]) && value <= 255) {
            value = value * 10 + (unsigned)(text.data[at++] - '0');
        }
        bool is_ended = part == 3 ? at == text.length : at < text.length && text.data[at] == '.';
        if (!is_ended || at == start || value > 255 ||
            (text.data[start] == '0' && at > start + 1)) {
            return false;
        }
        *address = *address << 8 | value;
    }
    return true;
}

static void append_number(struct buffer *out, unsigned value, unsigned radix) {
    if (value >= radix) {
        append_number(out, value / radix, radix);
    }
    buffer_append_byte(out, "0123456789abcdef"[value % radix]);
}

void ipv4_append(struct buffer *out, uint32_t address) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        append_number(out, address >> shift & 255, 10);
        if (shift) {
            buffer_append_byte(out, '.');
        }
    }
}

bool host_ends_in_number(struct span host) {
    struct span label = span_after_last(host, '.');
    bool all_digits = true;
    for (size_t i = 0; i < label.length; i++) {
        all_digits &= ascii_is_digit(label.data[i]);
    }
    uint64_t value;
    return label.length && (all_digits || parse_ipv4_number(label, &value));
}

// Inside IPv6 only the canonical spelling of IPv4 counts.
static bool parse_embedded_ipv4(struct span text, uint16_t pieces[2]) {
    uint32_t address;
    bool ok = ipv4_parse_canonical(text, &address);
    pieces[0] = (uint16_t)(address >> 16);
    pieces[1] = (uint16_t)address;
    return ok;
}

// Reads pieces separated by single colons. Returns how many, or more than 8 for an error.
static size_t parse_pieces(struct span text, bool ends_address, uint16_t pieces[8]) {
    enum {
        ERROR = 9
    };
    size_t count = span_ends_with(text, SPAN(":")) ? ERROR : 0;
    while (text.length && count < 8) {
        struct span piece = span_take(&text, ':');
        if (span_find(piece, '.') < piece.length) {
            bool fits = ends_address && !text.length && count <= 6;
            return fits && parse_embedded_ipv4(piece, pieces + count) ? count + 2 : ERROR;
        }
        unsigned value = 0;
        for (size_t i = 0; i < piece.length; i++) {
            int digit = ascii_hex_value(piece.data[i]);
            if (digit < 0) {
                return ERROR;
            }
            value = value * 16 + (unsigned)digit;
        }
        if (!piece.length || piece.length > 4) {
            return ERROR;
        }
        pieces[count++] = (uint16_t)value;
    }
    return text.length ? ERROR : count;
}

bool ipv6_parse(struct span text, uint16_t pieces[8]) {
    if (text.length < 2 || text.data[0] != '[' || text.data[text.length - 1] != ']') {
        return false;
    }
    text = (struct span){text.data + 1, text.length - 2};
    size_t gap = 0;
    while (gap < text.length && !span_starts_with(span_from(text, gap), SPAN("::"))) {
        gap++;
    }
    memset(pieces, 0, 8 * sizeof *pieces);
    size_t before = parse_pieces(span_first(text, gap), gap == text.length, pieces);
    if (gap == text.length) {
        return before == 8;
    }
    uint16_t tail[8];
    size_t after = parse_pieces(span_from(text, gap + 2), true, tail);
    if (before + after > 7) {
        return false;
    }
    memcpy(pieces + 8 - after, tail, after * sizeof *tail);
    return true;
}

void ipv6_append(struct buffer *out, const uint16_t pieces[8]) {
    static const uint16_t mapped[6] = {0, 0, 0, 0, 0, 0xffff};
    static const uint16_t nat64[6] = {0x64, 0xff9b, 0, 0, 0, 0};
    if (memcmp(pieces, mapped, sizeof mapped) == 0 || memcmp(pieces, nat64, sizeof nat64) == 0) {
        ipv4_append(out, (uint32_t)pieces[6] << 16 | pieces[7]);
        return;
    }
    // The first of the longest runs of two or more zeros becomes "::".
    size_t gap = 8;
    size_t gap_length = 1;
    for (size_t i = 0, run = 0; i < 8; i++) {
        run = pieces[i] ? 0 : run + 1;
        if (run > gap_length) {
            gap_length = run;
            gap = i + 1 - run;
        }
    }
    buffer_append_byte(out, '[');
    for (size_t i = 0; i < 8; i++) {
        if (i == gap) {
            buffer_append_span(out, i == 0 ? SPAN("::") : SPAN(":"));
            i += gap_length - 1;
        } else {
            append_number(out, pieces[i], 16);
            if (i < 7) {
                buffer_append_byte(out, ':');
            }
        }
    }
    buffer_append_byte(out, ']');
}

static bool ipv4_is_private(uint32_t address) {
    static const struct {
        uint8_t first, second, bits;
    } ranges[] = {{0, 0, 8},      {10, 0, 8},    {100, 64, 10},  {127, 0, 8},
                  {169, 254, 16}, {172, 16, 12}, {192, 168, 16}, {224, 0, 3}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        uint32_t start = (uint32_t)ranges[i].first << 24 | (uint32_t)ranges[i].second << 16;
        if ((address ^ start) >> (32 - ranges[i].bits) == 0) {
            return true;
        }
    }
    return false;
}

bool host_is_private(struct span host, bool is_address) {
    if (!is_address) {
        return span_ends_with(host, SPAN(".localhost")) ||
               span_ends_with(host, SPAN(".localdomain"));
    }
    uint16_t pieces[8];
    if (ipv6_parse(host, pieces)) {
        return pieces[0] == 0 || pieces[0] >= 0xfc00;
    }
    uint32_t address;
    return ipv4_parse(host, &address) && ipv4_is_private(address);
}
