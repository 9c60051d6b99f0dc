// manifest.json: the signed description of one version of a list. See docs/formats.md.
#pragma once

#include "list/keys.h"
#include "list/public_file.h"

enum {
    MANIFEST_FORMAT = 2, // format 1 is read as well
    MANIFEST_MAX_BYTES = 1024 * 1024,
    MANIFEST_MAX_DELTAS = 10,
    MANIFEST_MAX_FEEDS = 254,
    MANIFEST_TEXT_BYTES = 256, // a longer text is cut when it is read
    MANIFEST_CREDIT_BYTES = 512,
};

struct delta_ref {
    int64_t from; // applies to this version and to every later one
    struct file_ref file;
};

// A file that clients keep current, with its deltas from the oldest to the newest.
struct tracked_file {
    struct file_ref whole;
    int64_t since; // the first version that had these contents
    size_t delta_count;
    struct delta_ref deltas[MANIFEST_MAX_DELTAS];
};

struct manifest_feed {
    char name[MANIFEST_TEXT_BYTES];
    char credit[MANIFEST_CREDIT_BYTES];
    int64_t changed_at; // 0 when unknown
};

// Times are milliseconds since 1970.
struct manifest {
    int64_t format;
    char id[MANIFEST_TEXT_BYTES];
    char name[MANIFEST_TEXT_BYTES];
    char contact[MANIFEST_TEXT_BYTES];
    int64_t version;
    int64_t built_at;
    int64_t stale_at;
    uint64_t entries;
    double false_hit_rate; // as the operator set it
    struct tracked_file filter, hosts;
    struct file_ref index;

    // All zero in format 1.
    double measured_false_hit_rate; // computed from the filter's bits
    struct file_ref newest_base;
    struct tracked_file newest_changes;
    size_t feed_count;
    struct manifest_feed feeds[MANIFEST_MAX_FEEDS];
};

// Verifies the signature, then parses.
bool manifest_parse(struct span text, const struct public_key *key, struct manifest *manifest,
                    struct problem *problem);
bool manifest_read(const char *public_folder, const struct public_key *key,
                   struct manifest *manifest, struct problem *problem);

// Appends the signed text, in the newest format.
void manifest_write(struct buffer *out, const struct manifest *manifest,
                    const struct signing_key *key);

// Signs the text that follows the signature's own line.
void manifest_sign(struct buffer *out, struct span body, const struct signing_key *key);
