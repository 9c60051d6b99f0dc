// A key's bits lie in one block, so positions are coded by block: about 7 bytes a key.
#include "core/bloom/probe.h"
#include "core/wire/bit_stream.h"
#include "core/wire/delta.h"

#define MAGIC "usd\1"

enum {
    AT_KEPT = 4,
    HEADER_BYTES = 8,
};

static const uint64_t no_block = UINT64_MAX;

// Some positions within one block, ascending.
struct positions {
    uint32_t count;
    uint16_t bits[BLOCK_BITS];
};

// The Rice width that suits `count` positions spread over a block.
static unsigned gap_width(uint32_t count) {
    return 31 - (unsigned)__builtin_clz((BLOCK_BITS * 3 / 4) / count | 1);
}

// A delta is two lists: the positions to set, then those to clear.
struct list_writer {
    struct bit_writer bits;
    uint64_t next_block;
};

static struct list_writer begin_delta(struct buffer *out, size_t kept) {
    buffer_append_span(out, SPAN(MAGIC));
    buffer_append(out, &(uint32_t){(uint32_t)kept}, sizeof(uint32_t));
    return (struct list_writer){.bits = {.out = out}};
}

static void write_block(struct list_writer *list, uint64_t block,
                        const struct positions *positions) {
    if (!positions->count) {
        return;
    }
    write_gamma(&list->bits, positions->count + 1);
    write_gamma(&list->bits, (uint32_t)(block - list->next_block + 1));
    list->next_block = block + 1;
    unsigned width = gap_width(positions->count);
    for (unsigned i = 0, from = 0; i < positions->count; i++) {
        write_rice(&list->bits, positions->bits[i] - from, width);
        from = positions->bits[i] + 1U;
    }
}

static void end_list(struct list_writer *list) {
    write_gamma(&list->bits, 1);
    list->next_block = 0;
}

struct list_reader {
    struct bit_reader bits;
    uint64_t next_block;
    uint64_t block; // `no_block` at the list's end, and after a failure
    struct positions positions;
};

// After the end of one list it starts on the next.
static void read_block(struct list_reader *list) {
    struct bit_reader *bits = &list->bits;
    uint32_t count = read_gamma(bits) - 1;
    bits->failed |= count > BLOCK_BITS;
    if (count && !bits->failed) {
        list->block = list->next_block + read_gamma(bits) - 1;
        list->next_block = list->block + 1;
        list->positions.count = count;
        unsigned width = gap_width(count);
        uint32_t from = 0;
        for (uint32_t i = 0; i < count; i++) {
            from += read_rice(bits, width);
            list->positions.bits[i] = (uint16_t)from++;
        }
        bits->failed |= from > BLOCK_BITS || list->next_block > UINT32_MAX - 1;
    }
    if (!count || bits->failed) {
        list->block = no_block;
        list->next_block = 0;
    }
}

// `kept` is how many bytes of the old file count: the shortest that it has been. The rest starts
// clear.
static bool open_delta(struct span delta, struct list_reader *list, size_t *kept) {
    if (delta.length < HEADER_BYTES || !span_starts_with(delta, SPAN(MAGIC))) {
        return false;
    }
    *kept = load_u32(delta.data + AT_KEPT);
    list->bits = (struct bit_reader){.bytes = span_from(delta, HEADER_BYTES)};
    list->next_block = 0;
    return true;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Adds the set bits of the word that starts at byte `at` of a block.
static void collect_bits(struct positions *positions, size_t at, uint64_t word) {
    for (; word; word &= word - 1) {
        positions->bits[positions->count++] = (uint16_t)(at * 8 + (size_t)__builtin_ctzll(word));
    }
}

// Lists the bits that are set in `with` and clear in `without`.
static void write_difference(struct list_writer *list, struct span with, struct span without) {
    size_t shared = least(with.length, without.length);
    struct positions positions;
    for (size_t start = 0; start < with.length; start += BLOCK_BYTES) {
        if (start + BLOCK_BYTES <= shared &&
            memcmp(with.data + start, without.data + start, BLOCK_BYTES) == 0) {
            continue;
        }
        positions.count = 0;
        for (size_t at = 0; at < BLOCK_BYTES; at += sizeof(uint64_t)) {
            collect_bits(&positions, at,
                         load_padded(with, start + at) & ~load_padded(without, start + at));
        }
        write_block(list, start / BLOCK_BYTES, &positions);
    }
    end_list(list);
}

void bit_delta_between(struct span previous, struct span next, struct buffer *out) {
    previous.length = least(previous.length, next.length);
    struct list_writer list = begin_delta(out, previous.length);
    write_difference(&list, next, previous);
    write_difference(&list, previous, next);
    write_end(&list.bits);
}

// Sets or clears the positions of the list's current block among the first `length` of `bytes`.
static void paint(const struct list_reader *list, uint8_t *bytes, size_t length, bool value) {
    for (uint32_t i = 0; i < list->positions.count && list->positions.bits[i] / 8 < length; i++) {
        unsigned bit = list->positions.bits[i];
        if (value) {
            bit_set(bytes, bit);
        } else {
            bytes[bit / 8] &= (uint8_t) ~(1U << bit % 8);
        }
    }
}

// How much of a block lies within a file of `length` bytes.
static size_t bytes_within(uint64_t block, size_t length) {
    return block <= length / BLOCK_BYTES ? least(length - block * BLOCK_BYTES, BLOCK_BYTES) : 0;
}

// Writes what is in `older` and not in `undoing`, with what is in `adding`. Of `older`, only the
// first `kept` bytes count.
static void join_list(struct list_writer *out, struct list_reader *older, size_t kept,
                      struct list_reader *undoing, struct list_reader *adding) {
    struct positions joined;
    while (older->block != no_block || adding->block != no_block) {
        uint64_t block = older->block < adding->block ? older->block : adding->block;
        while (undoing->block < block) {
            read_block(undoing);
        }
        size_t length = bytes_within(block, kept);
        if (undoing->block != block && adding->block != block && length == BLOCK_BYTES) {
            write_block(out, block, &older->positions);
            read_block(older);
            continue;
        }
        uint8_t bytes[BLOCK_BYTES] = {0};
        if (older->block == block) {
            paint(older, bytes, length, true);
            read_block(older);
        }
        if (undoing->block == block) {
            paint(undoing, bytes, BLOCK_BYTES, false);
        }
        if (adding->block == block) {
            paint(adding, bytes, BLOCK_BYTES, true);
            read_block(adding);
        }
        joined.count = 0;
        for (size_t at = 0; at < BLOCK_BYTES; at += sizeof(uint64_t)) {
            collect_bits(&joined, at, load_u64(bytes + at));
        }
        write_block(out, block, &joined);
    }
    end_list(out);
}

bool bit_delta_join(struct span older, struct span newer, struct buffer *out) {
    struct list_reader old_lists;
    struct list_reader new_sets;
    size_t older_kept;
    size_t newer_kept;
    if (!open_delta(older, &old_lists, &older_kept) || !open_delta(newer, &new_sets, &newer_kept)) {
        return false;
    }
    read_block(&new_sets);
    struct list_reader new_clears = new_sets;
    while (new_clears.block != no_block) {
        read_block(&new_clears);
    }
    read_block(&new_clears);

    struct list_writer list = begin_delta(out, least(older_kept, newer_kept));
    struct list_reader sets_again = new_sets;
    struct list_reader clears_again = new_clears;
    read_block(&old_lists);
    join_list(&list, &old_lists, newer_kept, &clears_again, &sets_again);
    read_block(&old_lists);
    join_list(&list, &old_lists, newer_kept, &new_sets, &new_clears);
    write_end(&list.bits);
    return !old_lists.bits.failed && !new_clears.bits.failed;
}

// Positions past `length` belong to a longer version in between, and are passed over.
static void apply_list(struct list_reader *list, uint8_t *bytes, size_t length, bool value) {
    for (read_block(list); list->block != no_block; read_block(list)) {
        size_t within = bytes_within(list->block, length);
        if (within) {
            paint(list, bytes + list->block * BLOCK_BYTES, within, value);
        }
    }
}

bool bit_delta_apply(struct span current, struct span delta, char *result, size_t length) {
    struct list_reader list;
    size_t kept;
    if (!open_delta(delta, &list, &kept)) {
        return false;
    }
    kept = least(kept, least(current.length, length));
    memmove(result, current.data, kept);
    memset(result + kept, 0, length - kept);
    apply_list(&list, (uint8_t *)result, length, true);
    apply_list(&list, (uint8_t *)result, length, false);
    return !list.bits.failed;
}
