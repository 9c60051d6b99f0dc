#include "publish/delta_writer.h"

#include "core/wire/delta.h"

enum {
    HOSTS_MAX_DELTAS = 6,
    // A client may fetch up to this many times what it missed, so that few deltas serve all ages.
    SPACING = 4,
    REQUEST_BYTES = 64,
};

// A client that was off for a weekend still gets a delta.
static const int64_t covered_milliseconds = INT64_C(3000) * SECONDS_IN_DAY;

struct delta {
    int64_t from;
    struct buffer bytes;
};

// The newest first.
struct deltas {
    size_t count;
    struct delta items[MANIFEST_MAX_DELTAS + 1];
};

static void drop_delta(struct deltas *deltas, size_t at) {
    buffer_free(&deltas->items[at].bytes);
    deltas->count--;
    memmove(deltas->items + at, deltas->items + at + 1,
            (deltas->count - at) * sizeof(struct delta));
}

// Brings each of the previous deltas up to `contents`, after one for the last step if there is one.
static void extend_deltas(const char *folder, enum public_kind kind, struct span contents,
                          bool is_changed, int64_t version, const struct tracked_file *previous,
                          struct deltas *deltas) {
    struct problem ignored;
    struct buffer before = {0};
    struct buffer older = {0};
    bool ok = previous->since &&
              (!is_changed || public_file_read(folder, kind, &previous->whole, &before, &ignored));
    for (size_t age = !is_changed; ok && age <= previous->delta_count; age++) {
        const struct delta_ref *ref = &previous->deltas[previous->delta_count - age];
        if (age && !public_file_read(folder, FILE_DELTA, &ref->file, &older, &ignored)) {
            continue;
        }
        struct delta *delta = &deltas->items[deltas->count++];
        *delta = (struct delta){.from = age ? ref->from : previous->since};
        if (is_changed) {
            ok = (kind == FILE_FILTER ? bit_delta_extend : line_delta_extend)(
                buffer_span(&older), buffer_span(&before), contents, &delta->bytes);
        } else {
            buffer_append_span(&delta->bytes, buffer_span(&older));
        }
        ok = ok && !delta->bytes.failed && delta->bytes.length < contents.length / 4 * 3;
        if (!ok) {
            drop_delta(deltas, deltas->count - 1);
        } else if (version - delta->from > covered_milliseconds) {
            break;
        }
    }
    buffer_free(&before);
    buffer_free(&older);
}

// Drops the deltas whose clients lose least by taking the next older one.
static void thin_deltas(struct deltas *deltas, size_t most) {
    while (deltas->count > 2) {
        size_t cheapest = 0;
        double lowest = 0;
        for (size_t i = 1; i + 1 < deltas->count; i++) {
            double overshoot = (double)deltas->items[i + 1].bytes.length /
                               (double)(deltas->items[i - 1].bytes.length + REQUEST_BYTES);
            if (!cheapest || overshoot < lowest) {
                cheapest = i;
                lowest = overshoot;
            }
        }
        if (lowest > SPACING && deltas->count <= most) {
            return;
        }
        drop_delta(deltas, cheapest);
    }
}

bool publish_with_deltas(struct public_writer *writer, enum public_kind kind, struct span contents,
                         int64_t version, const struct tracked_file *previous,
                         struct tracked_file *next, struct problem *problem) {
    *next = (struct tracked_file){0};
    if (!public_writer_put(writer, kind, contents, &next->whole, problem)) {
        return false;
    }
    bool is_changed = !file_ref_equals(&next->whole, &previous->whole);
    next->since = is_changed ? version : previous->since;
    struct deltas deltas = {0};
    extend_deltas(writer->folder, kind, contents, is_changed, version, previous, &deltas);
    thin_deltas(&deltas, kind == FILE_FILTER ? MANIFEST_MAX_DELTAS : HOSTS_MAX_DELTAS);
    bool ok = true;
    while (deltas.count) {
        const struct delta *oldest = &deltas.items[deltas.count - 1];
        struct delta_ref *ref = &next->deltas[next->delta_count++];
        ref->from = oldest->from;
        ok = ok && public_writer_put(writer, FILE_DELTA, buffer_span(&oldest->bytes), &ref->file,
                                     problem);
        drop_delta(&deltas, deltas.count - 1);
    }
    return ok;
}
