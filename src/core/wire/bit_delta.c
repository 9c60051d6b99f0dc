// A key's bits lie in one block, so positions are coded by block: about 7 bytes a key.
#include "core/bloom/probe.h"
#include "core/wire/bit_stream.h"
#include "core/wire/delta.h"

#include <stdlib.h>

#define MAGIC "usd\1"

enum {
    AT_KEPT = 4,
    HEADER_BYTES = 8,
    BLOCK_WORDS = BLOCK_BYTES / 8
};

// The Rice width that suits `count` positions spread over a block.
static unsigned gap_width(uint32_t count) {
    return 31 - (unsigned)__builtin_clz((BLOCK_BITS * 3 / 4) / count | 1);
}

// Zero past the end.
static uint64_t word_at(struct span bytes, size_t word) {
    size_t start = word * 8;
    if (start + 8 <= bytes.length) {
        return load_u64(bytes.data + start);
    }
    uint64_t value = 0;
    for (size_t i = start; i < bytes.length; i++) {
        value |= (uint64_t)(uint8_t)bytes.data[i] << (i - start) * 8;
    }
    return value;
}

// Codes the touched bits whose final value is `value`.
static void write_positions(struct bit_writer *writer, const uint64_t *touched, size_t blocks,
                            struct span next, bool value) {
    size_t after_last = 0;
    for (size_t block = 0; block < blocks; block++) {
        uint64_t words[BLOCK_WORDS];
        uint32_t count = 0;
        for (size_t i = 0, word = block * BLOCK_WORDS; i < BLOCK_WORDS; i++, word++) {
            words[i] = touched[word];
            if (words[i]) {
                words[i] &= value ? word_at(next, word) : ~word_at(next, word);
                count += (uint32_t)__builtin_popcountll(words[i]);
            }
        }
        if (!count) {
            continue;
        }
        write_gamma(writer, count + 1);
        write_gamma(writer, (uint32_t)(block - after_last + 1));
        after_last = block + 1;
        for (unsigned i = 0, from = 0; i < BLOCK_WORDS; i++) {
            for (uint64_t word = words[i]; word; word &= word - 1) {
                unsigned bit = i * 64 + (unsigned)__builtin_ctzll(word);
                write_rice(writer, bit - from, gap_width(count));
                from = bit + 1;
            }
        }
    }
    write_gamma(writer, 1);
}

// Positions past `length` belong to a longer version in between, and are passed over.
static void read_positions(struct bit_reader *reader, char *bytes, size_t length, bool value) {
    uint64_t block = 0;
    for (uint32_t count; (count = read_gamma(reader) - 1) && !reader->failed; block++) {
        block += read_gamma(reader) - 1;
        uint64_t bit = block * BLOCK_BITS;
        reader->failed |= count > BLOCK_BITS;
        for (uint32_t i = 0; i < count && !reader->failed; i++, bit++) {
            bit += read_rice(reader, gap_width(count));
            if (bit / 8 < length) {
                unsigned mask = 1U << bit % 8;
                unsigned byte = (uint8_t)bytes[bit / 8];
                bytes[bit / 8] = (char)(value ? byte | mask : byte & ~mask);
            }
        }
    }
}

// Sets the delta's first list of bits, and gives its second `second_value`.
static bool replay(struct span delta, char *bytes, size_t length, bool second_value) {
    struct bit_reader reader = {span_from(delta, HEADER_BYTES), 0, false};
    read_positions(&reader, bytes, length, true);
    read_positions(&reader, bytes, length, second_value);
    return !reader.failed;
}

// How many bytes of the old file count: the shortest that it has been. The rest starts clear.
static bool read_kept(struct span delta, size_t *kept) {
    if (delta.length < HEADER_BYTES || !span_starts_with(delta, SPAN(MAGIC))) {
        return false;
    }
    size_t stated = load_u32(delta.data + AT_KEPT);
    *kept = stated < *kept ? stated : *kept;
    return true;
}

bool bit_delta_extend(struct span older, struct span previous, struct span next,
                      struct buffer *out) {
    previous.length = previous.length < next.length ? previous.length : next.length;
    size_t kept = previous.length;
    size_t blocks = next.length / BLOCK_BYTES + 1;
    uint64_t *touched = calloc(blocks, BLOCK_BYTES);
    if (!touched) {
        return false;
    }
    for (size_t word = 0; word < blocks * BLOCK_WORDS; word++) {
        touched[word] = word_at(previous, word) ^ word_at(next, word);
    }
    bool ok = !older.length ||
              (read_kept(older, &kept) && replay(older, (char *)touched, next.length, true));
    buffer_append_span(out, SPAN(MAGIC));
    buffer_append(out, &(uint32_t){(uint32_t)kept}, sizeof(uint32_t));
    struct bit_writer writer = {.out = out};
    write_positions(&writer, touched, blocks, next, true);
    write_positions(&writer, touched, blocks, next, false);
    write_end(&writer);
    free(touched);
    return ok && !out->failed;
}

bool bit_delta_apply(struct span current, struct span delta, char *result, size_t length) {
    size_t kept = current.length < length ? current.length : length;
    if (!read_kept(delta, &kept)) {
        return false;
    }
    memmove(result, current.data, kept);
    memset(result + kept, 0, length - kept);
    return replay(delta, result, length, false);
}
