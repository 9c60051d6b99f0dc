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

struct delta_codec {
    void (*between)(struct span previous, struct span next, struct buffer *out);
    bool (*join)(struct span older, struct span newer, struct buffer *out);
    size_t most_deltas;
};

static const struct delta_codec bit_codec = {bit_delta_between, bit_delta_join,
                                             MANIFEST_MAX_DELTAS};
static const struct delta_codec line_codec = {line_delta_between, line_delta_join,
                                              HOSTS_MAX_DELTAS};

// Keeps the delta, unless the whole file is hardly larger. Whether an older one is worth making.
static bool keep_delta(struct deltas *deltas, struct delta delta,
                       const struct tracked_update *update) {
    if (delta.bytes.failed || delta.bytes.length >= update->contents.length / 4 * 3) {
        buffer_free(&delta.bytes);
        return false;
    }
    deltas->items[deltas->count++] = delta;
    return update->version - delta.from <= covered_milliseconds;
}

// Makes the delta for the last step, and brings each of the previous ones up to date with it.
static void extend_deltas(const char *folder, const struct tracked_update *update,
                          const struct delta_codec *codec, struct deltas *deltas) {
    const struct tracked_file *previous = update->previous;
    struct delta step = {.from = previous->since};
    codec->between(update->previous_contents, update->contents, &step.bytes);
    bool wants_older = keep_delta(deltas, step, update);
    struct buffer older = {0};
    for (size_t i = previous->delta_count; wants_older && i--;) {
        struct problem ignored;
        if (public_file_read(folder, FILE_DELTA, &previous->deltas[i].file, &older, &ignored)) {
            struct delta joined = {.from = previous->deltas[i].from};
            if (!codec->join(buffer_span(&older), buffer_span(&step.bytes), &joined.bytes)) {
                joined.bytes.failed = true;
            }
            wants_older = keep_delta(deltas, joined, update);
        }
    }
    buffer_free(&older);
}

// For a file that has not changed: those of its deltas that are still whole.
static void carry_deltas(const char *folder, const struct tracked_file *previous,
                         struct tracked_file *next) {
    struct buffer bytes = {0};
    struct problem ignored;
    for (size_t i = 0; i < previous->delta_count; i++) {
        if (public_file_read(folder, FILE_DELTA, &previous->deltas[i].file, &bytes, &ignored)) {
            next->deltas[next->delta_count++] = previous->deltas[i];
        }
    }
    buffer_free(&bytes);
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

bool publish_with_deltas(struct public_writer *writer, struct tracked_update update,
                         struct tracked_file *next, struct problem *problem) {
    const struct tracked_file *previous = update.previous;
    *next = (struct tracked_file){.since = update.version};
    if (!public_writer_put(writer, update.kind, update.contents, &next->whole, problem)) {
        return false;
    }
    if (file_ref_equals(&next->whole, &previous->whole)) {
        next->since = previous->since;
        carry_deltas(writer->folder, previous, next);
        return true;
    }
    const struct delta_codec *codec = update.kind == FILE_FILTER ? &bit_codec : &line_codec;
    struct deltas deltas = {0};
    struct buffer read = {0};
    if (!update.previous_contents.data && previous->since &&
        public_file_read(writer->folder, update.kind, &previous->whole, &read, problem)) {
        update.previous_contents = buffer_span(&read);
    }
    if (update.previous_contents.data) {
        extend_deltas(writer->folder, &update, codec, &deltas);
    }
    buffer_free(&read);
    thin_deltas(&deltas, codec->most_deltas);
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
