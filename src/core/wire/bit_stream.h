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
    for (writer->count += count; writer->count >= 8; writer->count -= 8) {
        buffer_append_byte(writer->out, (char)writer->pending);
        writer->pending >>= 8;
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
    write_bits(writer, 0, (8 - writer->count) % 8);
}

// Reading past the end sets `failed` and gives ones, which end every code.
struct bit_reader {
    struct span bytes;
    uint64_t position;
    bool failed;
};

static inline uint32_t read_bits(struct bit_reader *reader, unsigned count) {
    uint32_t value = 0;
    for (unsigned i = 0; i < count; i++, reader->position++) {
        reader->failed |= reader->position / 8 >= reader->bytes.length;
        uint8_t byte = reader->failed ? 0xff : (uint8_t)reader->bytes.data[reader->position / 8];
        value |= (uint32_t)(byte >> reader->position % 8 & 1) << i;
    }
    return value;
}

static inline unsigned read_unary(struct bit_reader *reader, unsigned limit) {
    unsigned value = 0;
    while (!read_bits(reader, 1)) {
        reader->failed |= value == limit;
        value += value < limit;
    }
    return value;
}

static inline uint32_t read_gamma(struct bit_reader *reader) {
    unsigned width = read_unary(reader, 31);
    return 1U << width | read_bits(reader, width);
}

static inline uint32_t read_rice(struct bit_reader *reader, unsigned width) {
    uint32_t high = read_unary(reader, 1024);
    return high << width | read_bits(reader, width);
}
