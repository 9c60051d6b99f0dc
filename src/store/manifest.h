// manifest.json: the signed description of one version of a list. See docs/formats.md.
#pragma once

#include "core/buffer.h"
#include "native/problem.h"

enum {
    SHA256_BYTES = 32,
    MANIFEST_MAX_BYTES = 1024 * 1024,
    MANIFEST_MAX_DELTAS = 10,
    MANIFEST_TEXT_BYTES = 256,
};

struct file_ref {
    uint8_t sha256[SHA256_BYTES];
    uint64_t size;
};

struct delta_ref {
    int64_t from; // applies to this version and to every later one
    struct file_ref file;
};

// A file that clients keep current, with its deltas from the oldest to the newest.
struct tracked_file {
    struct file_ref whole;
    size_t delta_count;
    struct delta_ref deltas[MANIFEST_MAX_DELTAS];
};

struct manifest {
    char id[MANIFEST_TEXT_BYTES];
    char name[MANIFEST_TEXT_BYTES];
    char contact[MANIFEST_TEXT_BYTES];
    int64_t version;
    int64_t built_at; // milliseconds since 1970
    int64_t stale_at;
    uint64_t entries;
    double false_hit_rate;
    struct tracked_file filter, hosts;
    struct file_ref index;
};
