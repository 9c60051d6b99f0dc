#include "check/line_splitter.h"

#include "core/base/scan.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    OVERLAP_BYTES = 64 * 1024
};

static size_t line_end(struct span text) {
    for (size_t at = 0; at < text.length; at += CHUNK_BYTES) {
        unsigned overlap;
        chunk c = chunk_at(text, at, &overlap);
        uint32_t ends = MASK((c == '\n') | (c == '\r')) >> overlap;
        if (ends) {
            return at + (size_t)__builtin_ctz(ends);
        }
    }
    return text.length;
}

static void give(struct line_splitter *splitter, struct span text, bool ends_line) {
    // Files that were joined have a mark at each seam.
    if (span_starts_with(text, SPAN(BYTE_ORDER_MARK))) {
        text = span_from(text, strlen(BYTE_ORDER_MARK));
    }
    const struct stream_line line = {text, splitter->lines_ended + 1, splitter->has_given_piece,
                                     .is_in_block = !splitter->pending.length};
    splitter->visit(splitter->context, &line);
    splitter->has_given_piece = !ends_line;
    splitter->lines_ended += ends_line ? 1 : 0;
}

static void give_piece(struct line_splitter *splitter) {
    struct buffer *pending = &splitter->pending;
    size_t end = LINE_MAX_BYTES;
    while (end > LINE_MAX_BYTES / 2 && pending->data[end] != ' ' && pending->data[end] != '"') {
        end--;
    }
    bool is_between_words = end > LINE_MAX_BYTES / 2;
    give(splitter, (struct span){pending->data, is_between_words ? end : LINE_MAX_BYTES}, false);
    size_t done = is_between_words ? end : LINE_MAX_BYTES - OVERLAP_BYTES;
    pending->length -= done;
    memmove(pending->data, pending->data + done, pending->length);
}

static void keep(struct line_splitter *splitter, struct span text) {
    struct buffer *pending = &splitter->pending;
    while (text.length && !pending->failed) {
        size_t room = LINE_MAX_BYTES + 1 - pending->length;
        size_t count = text.length < room ? text.length : room;
        buffer_append(pending, text.data, count);
        text = span_from(text, count);
        if (pending->length > LINE_MAX_BYTES) {
            give_piece(splitter);
        }
    }
}

// With its mark, or with the NUL beside each ASCII character.
static bool is_utf16(struct span start) {
    return span_starts_with(start, SPAN("\xff\xfe")) || span_starts_with(start, SPAN("\xfe\xff")) ||
           (start.length >= 4 && start.data[0] && !start.data[1] && start.data[2] &&
            !start.data[3]);
}

bool line_splitter_take(struct line_splitter *splitter, struct span block,
                        struct problem *problem) {
    if (!splitter->has_begun && is_utf16(block)) {
        return fail(problem, "it is UTF-16; convert it first, as with `iconv -f UTF-16`");
    }
    splitter->has_begun |= block.length > 0;
    while (block.length) {
        if (splitter->is_after_return && block.data[0] == '\n') {
            block = span_from(block, 1);
        }
        size_t end = line_end(block);
        splitter->is_after_return = end < block.length && block.data[end] == '\r';
        if (end == block.length) {
            keep(splitter, block);
            break;
        }
        struct span line = span_first(block, end);
        if (splitter->pending.length || end > LINE_MAX_BYTES) {
            keep(splitter, line);
            line = buffer_span(&splitter->pending);
        }
        give(splitter, line, true);
        splitter->pending.length = 0;
        block = span_from(block, end + 1);
    }
    return true;
}

bool line_splitter_finish(struct line_splitter *splitter) {
    bool has_memory = !splitter->pending.failed;
    if (splitter->pending.length) {
        give(splitter, buffer_span(&splitter->pending), true);
    }
    buffer_free(&splitter->pending);
    return has_memory;
}
