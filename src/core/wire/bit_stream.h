// Numbers packed into bits, the lowest bit of each byte first.
#pragma once

#include "core/base/buffer.h"

struct bit_writer {
    struct buffer *out;
    uint64_t pending;
    unsigned count;
};

// At most 32 bits.
static inline void write_bits(struct bit_writer *writer, uint64_t value, unsigned count) {
    writer->pending |= (value & ((UINT64_C(1) << count) - 1)) << writer->count;
    writer->count += count;
    if (writer->count >= 32) {
        buffer_append(writer->out, &writer->pending, 4);
        writer->pending >>= 32;
        writer->count -= 32;
    }
}

static inline void write_unary(struct bit_writer *writer, unsigned value) {
    for (; value >= 16; value -= 16) {
        write_bits(writer, 0, 16);
    }
    write_bits(writer, 1U << value, value + 1);
}

// Elias gamma, for 1 and up.
static inline void write_gamma(struct bit_writer *writer, uint32_t value) {
    unsigned width = 31 - (unsigned)__builtin_clz(value);
    write_unary(writer, width);
    write_bits(writer, value, width);
}

static inline void write_rice(struct bit_writer *writer, unsigned value, unsigned width) {
    write_unary(writer, value >> width);
    write_bits(writer, value, width);
}

static inline void write_end(struct bit_writer *writer) {
    buffer_append(writer->out, &writer->pending, (writer->count + 7) / 8);
}

// The eight bytes from `start`, with zeros past the end.
static inline uint64_t load_padded(struct span bytes, size_t start) {
    if (start + sizeof(uint64_t) <= bytes.length) {
        return load_u64(bytes.data + start);
    }
    uint64_t word = 0;
    for (size_t i = start; i < bytes.length; i++) {
        word |= (uint64_t)(uint8_t)bytes.data[i] << (i - start) * 8;
    }
    return word;
}

// Reading past the end, or a code that is too long, sets `failed`.
struct bit_reader {
    struct span bytes;
    uint64_t position;
    bool failed;
};

// At least 57 of the bits that come next.
static inline uint64_t peek_bits(const struct bit_reader *reader) {
    return load_padded(reader->bytes, (size_t)(reader->position / 8)) >> reader->position % 8;
}

static inline void skip_bits(struct bit_reader *reader, unsigned count) {
    reader->position += count;
    reader->failed |= reader->position > (uint64_t)reader->bytes.length * 8;
}

// At most 32 bits.
static inline uint32_t read_bits(struct bit_reader *reader, unsigned count) {
    uint64_t value = peek_bits(reader) & ((UINT64_C(1) << count) - 1);
    skip_bits(reader, count);
    return (uint32_t)value;
}

// `limit` is one less than a multiple of 32.
static inline unsigned read_unary(struct bit_reader *reader, unsigned limit) {
    for (unsigned zeros = 0; zeros <= limit; zeros += 32) {
        uint32_t word = (uint32_t)peek_bits(reader);
        if (word) {
            unsigned last = (unsigned)__builtin_ctz(word);
            skip_bits(reader, last + 1);
            return zeros + last;
        }
        skip_bits(reader, 32);
    }
    reader->failed = true;
    return 0;
}

static inline uint32_t read_gamma(struct bit_reader *reader) {
    unsigned width = read_unary(reader, 31);
    return 1U << width | read_bits(reader, width);
}

static inline uint32_t read_rice(struct bit_reader *reader, unsigned width) {
    uint32_t high = read_unary(reader, 1023);
    return high << width | read_bits(reader, width);
}
