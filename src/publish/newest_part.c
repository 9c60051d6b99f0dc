// The newest hosts and paths, which browsers stop before any request: a compressed base, and the
// changes since. Rebuilding makes a new base, which costs each browser its stored rules.
#include "core/wire/delta.h"
#include "native/text/text_sort.h"
#include "publish/delta_writer.h"
#include "publish/version.h"

#define ZLIB_CONST
#include <zlib.h>

// Chromium takes any number of hosts, but needs a rule for each path: it stores 30,000, and holds
// 5,000 more for a session.
enum {
    MOST_PATHS = 25000,
    MOST_CHANGES = 20000,
    MOST_CHANGED_PATHS = 2000,
    MOST_BASE_BYTES = 2500 * 1000, // unless the operator asks for more hosts than the default
    COMPRESSION_LEVEL = 2,
};

static void append_lines(struct buffer *out, const struct text_set *texts) {
    for (size_t i = 0; i < text_set_count(texts); i++) {
        buffer_append_span(out, text_set_at(texts, i));
        buffer_append_byte(out, '\n');
    }
    out->failed |= text_set_has_failed(texts);
}

static bool has_line(struct span lines, struct span wanted) {
    while (lines.length) {
        const char *earlier_end = memrchr(lines.data, '\n', lines.length / 2);
        size_t start = earlier_end ? (size_t)(earlier_end - lines.data) + 1 : 0;
        struct span later = span_from(lines, start);
        int order = span_compare(wanted, span_take(&later, '\n'));
        if (order == 0) {
            return true;
        }
        lines = order < 0 ? span_first(lines, start) : later;
    }
    return false;
}

static bool is_newest(const struct version *version, const struct record_value *value,
                      const struct entry *entry) {
    enum plain_kind kind = plain_kind_of(value, entry, &version->list->feeds);
    const struct ledger *ledger = &version->ledger;
    int64_t floor = kind == PLAIN_HOST ? ledger->newest_host_floor : ledger->newest_path_floor;
    return kind != PLAIN_NOT && rank_of(value) >= (uint64_t)floor;
}

// The line delta that the edits make to the changes. An entry of the base has a "-" line while it
// is delisted, and any other a "+" line while it is among the newest.
static void describe_edits(const struct version *version, struct buffer *delta) {
    struct span edits = buffer_span(&version->merged.edits);
    struct text_set lines = {0}; // each with whether it is to be there
    struct buffer text = {0};
    struct buffer line = {0};
    struct entry entry;
    for (struct record_edit edit;
         record_edit_take(&edits, &edit) && record_entry(&edit.after, &text, &entry);) {
        const struct record_value *value = &edit.after.value;
        bool is_in_base = has_line(version->ledger.newest_base.stored, entry.text);
        line.length = 0;
        buffer_append_byte(&line, is_in_base ? '-' : '+');
        buffer_append_span(&line, entry.text);
        text_set_append(&lines, buffer_span(&line),
                        is_in_base ? !record_is_listed(value) : is_newest(version, value, &entry));
    }
    delta->failed = text.failed || line.failed || text_set_has_failed(&lines);
    if (!delta->failed) {
        text_set_sort(&lines);
    }
    for (size_t i = 0; i < text_set_count(&lines); i++) {
        buffer_append_byte(delta, text_set_item(&lines, i)->value ? '+' : '-');
        buffer_append_span(delta, text_set_at(&lines, i));
        buffer_append_byte(delta, '\n');
    }
    text_set_free(&lines);
    buffer_free(&text);
    buffer_free(&line);
}

static bool fits_a_session(struct span changes) {
    size_t lines = 0;
    size_t paths = 0;
    for (; changes.length; lines++) {
        struct span line = span_take(&changes, '\n');
        paths += span_find(line, '/') < line.length;
    }
    return lines <= MOST_CHANGES && paths <= MOST_CHANGED_PATHS;
}

static bool publish_changes(struct version *version, struct span changes, struct problem *problem) {
    struct tracked_update update = {
        .kind = FILE_HOSTS,
        .contents = changes,
        .version = version->manifest->version,
        .previous = version_readable_past(version, &version->previous->newest_changes)};
    return publish_with_deltas(&version->writer, update, &version->manifest->newest_changes,
                               problem);
}

static bool patch_newest(struct version *version, struct problem *problem) {
    const struct manifest *previous = version->previous;
    struct buffer old = {0};
    struct buffer delta = {0};
    struct buffer changes = {0};
    bool ok = version->ledger.newest == version->list->newest &&
              public_file_read(version->writer.folder, FILE_HOSTS, &previous->newest_changes.whole,
                               &old, problem);
    if (ok) {
        version->manifest->newest_base = previous->newest_base;
        describe_edits(version, &delta);
        line_delta_append_applied(buffer_span(&old), buffer_span(&delta), &changes);
        ok = !delta.failed && !changes.failed && fits_a_session(buffer_span(&changes)) &&
             publish_changes(version, buffer_span(&changes), problem);
    }
    buffer_free(&old);
    buffer_free(&delta);
    buffer_free(&changes);
    return ok;
}

// Replaces the contents of `out`.
static bool gzip(struct span text, struct buffer *out) {
    const int with_gzip_header = MAX_WBITS + 16;
    z_stream stream = {.next_in = (const Bytef *)text.data, .avail_in = (uInt)text.length};
    if (text.length > INT32_MAX ||
        deflateInit2(&stream, COMPRESSION_LEVEL, Z_DEFLATED, with_gzip_header, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        return false;
    }
    out->length = 0;
    stream.avail_out = (uInt)deflateBound(&stream, text.length);
    stream.next_out = (Bytef *)buffer_reserve(out, stream.avail_out);
    bool ok = stream.next_out && deflate(&stream, Z_FINISH) == Z_STREAM_END;
    out->length = stream.total_out;
    deflateEnd(&stream);
    return ok;
}

// Leaves the lines in the ledger, and the file in `packed`.
static bool make_base(struct version *version, size_t hosts, size_t paths, struct buffer *packed) {
    struct ledger *ledger = &version->ledger;
    struct text_set entries = {0};
    ledger->newest_host_floor =
        (int64_t)inventory_choose_newest(&version->inventory, PLAIN_HOST, hosts, &entries);
    ledger->newest_path_floor =
        (int64_t)inventory_choose_newest(&version->inventory, PLAIN_PATH, paths, &entries);
    text_set_sort(&entries);
    struct buffer *lines = &ledger->newest_base.next;
    lines->length = 0;
    append_lines(lines, &entries);
    text_set_free(&entries);
    ledger->newest_base.is_replaced = true;
    return !lines->failed && gzip(buffer_span(lines), packed);
}

static bool rebuild_newest(struct version *version, struct problem *problem) {
    size_t hosts = version->list->newest;
    size_t paths = hosts < MOST_PATHS ? hosts : MOST_PATHS;
    size_t most_bytes = hosts <= DEFAULT_NEWEST ? MOST_BASE_BYTES : SIZE_MAX;
    struct buffer packed = {0};
    bool ok = make_base(version, hosts, paths, &packed);
    while (ok && packed.length > most_bytes) {
        double share = 0.98 * (double)most_bytes / (double)packed.length;
        hosts = (size_t)((double)hosts * share);
        paths = (size_t)((double)paths * share);
        ok = make_base(version, hosts, paths, &packed);
    }
    version->ledger.newest = version->list->newest;
    ok = (ok || fail_memory(problem)) &&
         public_writer_put(&version->writer, FILE_NEWEST, buffer_span(&packed),
                           &version->manifest->newest_base, problem) &&
         publish_changes(version, SPAN(""), problem);
    buffer_free(&packed);
    return ok;
}

const struct part newest_part = {patch_newest, rebuild_newest};
