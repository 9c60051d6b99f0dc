// manifest.json: the signed description of one version of a list. See docs/formats.md.
#pragma once

#include "list/keys.h"
#include "list/public_file.h"

enum {
    MANIFEST_FORMAT = 1,
    MANIFEST_MAX_BYTES = 1024 * 1024,
    MANIFEST_MAX_DELTAS = 10,
    MANIFEST_TEXT_BYTES = 256,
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

// Verifies the signature, then parses.
bool manifest_parse(struct span text, const struct public_key *key, struct manifest *manifest,
                    struct problem *problem);
bool manifest_read(const char *public_folder, const struct public_key *key,
                   struct manifest *manifest, struct problem *problem);

// Appends the signed text. `credits` is the members of a JSON object, by feed name.
void manifest_write(struct buffer *out, const struct manifest *manifest, struct span credits,
                    const struct signing_key *key);

// Signs the text that follows the signature's own line.
void manifest_sign(struct buffer *out, struct span body, const struct signing_key *key);
