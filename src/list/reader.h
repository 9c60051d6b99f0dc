// Checks URLs against a list on this machine, from LIST/public alone. A reader keeps the version
// that it opened, and serves one thread at a time.
#pragma once

#include "core/match/match.h"
#include "list/manifest.h"

enum verdict {
    VERDICT_CLEAN,
    VERDICT_LISTED,
    VERDICT_UNCONFIRMED, // a bucket is missing or damaged
    VERDICT_INVALID,
};

// Valid until the reader's next check.
struct finding {
    enum verdict verdict;
    const char *cause; // when unconfirmed or invalid
    // When listed:
    struct span entry;
    enum category category;
    int64_t since; // seconds since 1970
    size_t feed_count;
    const struct span *feeds;
};

struct reader;

// `list` is a LIST folder or its public/ folder. Verifies the manifest, filter and index.
struct reader *reader_open(const char *list, struct problem *problem);
void reader_close(struct reader *reader);

const struct manifest *reader_manifest(const struct reader *reader);
// The folder that holds manifest.json.
const char *reader_folder(const struct reader *reader);

struct key_text reader_key(const struct reader *reader);
const struct sieve *reader_sieve(const struct reader *reader);
const struct bucket_index *reader_index(const struct reader *reader);

void reader_check(struct reader *reader, struct span url, struct finding *finding);

// Looks one expression up in its bucket, whose number it returns.
uint32_t reader_confirm(struct reader *reader, const struct expression *expression,
                        struct finding *finding);

const char *verdict_name(enum verdict verdict);
