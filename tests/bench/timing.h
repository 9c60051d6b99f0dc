// What the C benchmarks share.
#pragma once

#include "core/base/buffer.h"
#include "native/system/files.h"
#include "urlsieve.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct keys {
    const urlsieve_key *at;
    size_t count;
};

static inline double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "%s\n", what);
        exit(1);
    }
}

// Adds to spent[task] what `statement` costs a key.
#define TIME(task, keys, statement)                                                                \
    do {                                                                                           \
        double start = nanoseconds();                                                              \
        statement;                                                                                 \
        spent[task] += (nanoseconds() - start) / (double)(keys).count;                             \
    } while (0)
#define EACH(keys) for (const urlsieve_key *key = (keys).at; key < (keys).at + (keys).count; key++)

// A file's lines, which last as long as the process.
static inline struct keys read_keys(const char *path) {
    static struct buffer text;
    static struct buffer keys;
    struct problem problem;
    require(file_read(path, SIZE_MAX / 2, &text, &problem), problem.text);
    for (struct span rest = buffer_span(&text); rest.length;) {
        struct span line = span_take(&rest, '\n');
        buffer_append(&keys, &(urlsieve_key){line.data, line.length}, sizeof(urlsieve_key));
    }
    return (struct keys){BUFFER_ITEMS(&keys, urlsieve_key), BUFFER_COUNT(&keys, urlsieve_key)};
}
