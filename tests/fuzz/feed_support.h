// Puts a fuzzer's input in a file, and reads it as a build would.
#pragma once

#include "core/match/entry.h"
#include "feed/feed.h"
#include "native/text/idna.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// The path of a file in memory, valid until the next call.
static inline const char *file_of(const uint8_t *data, size_t size) {
    static int descriptor = -1;
    static char path[32];
    if (descriptor < 0) {
        descriptor = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    }
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, size, 0) != (ssize_t)size) {
        abort();
    }
    return path;
}

static inline void use_skipped(void *context, uint64_t line, struct span text, const char *reason) {
    (void)context;
    static struct url_parser parser = {.to_ascii = idna_to_ascii};
    static struct buffer out;
    struct entry entry;
    entry_parse(&parser, text, false, &out, &entry);
    if (line == 0 || !reason[0]) {
        abort();
    }
}

static inline bool use_item(void *context, const struct feed_item *item) {
    use_skipped(context, item->line, item->text, category_name(item->category));
    return true;
}

static const struct feed_sink using_sink = {
    .item = use_item, .skip = use_skipped, .revoke = use_item};

// Every failure must come with a cause.
static inline struct feed_outcome read_once(const struct feed_source *source, const char *plan) {
    const struct feed_context context = {0};
    struct feed_outcome outcome = {0};
    struct feed_copy *copy;
    struct problem problem;
    if (feed_fetch(source, &context, &copy, &problem) != FEED_OK ||
        (feed_read_copy(copy, plan, &using_sink, &outcome, &problem) != FEED_OK &&
         !problem.text[0])) {
        abort();
    }
    feed_release(copy, false);
    return outcome;
}

// `format` and `column` may be NULL. The second read follows the plan of the first, which must fit.
static inline int read_as(const char *format, const char *column, const uint8_t *data,
                          size_t size) {
    const struct feed_source source = {"fuzz", file_of(data, size), format, .column = column};
    struct feed_outcome first = read_once(&source, "");
    if (read_once(&source, first.plan).is_new_plan) {
        abort();
    }
    return 0;
}
