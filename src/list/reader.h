// Checks URLs against a list on this machine, from LIST/public alone. A reader keeps its version
// until it is refreshed, and serves one thread at a time.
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
    const char *cause;  // when unconfirmed or invalid
    struct span target; // where a wrapped URL leads, in canonical form, whatever the verdict
    // When listed:
    struct span entry;
    enum category category;
    int64_t since; // seconds since 1970
    size_t feed_count;
    const struct span *feeds;
    bool is_widened; // only a page on the entry's site was reported
};

struct reader;

// `list` is a LIST folder or its public/ folder. Verifies the manifest, filter and index.
struct reader *reader_open(const char *list, struct problem *problem);
void reader_close(struct reader *reader);

// Takes the version that the folder holds now, at the cost of one stat if that is the reader's own.
// On failure the reader keeps what it has. What the accessors below gave then shows the new
// version.
bool reader_refresh(struct reader *reader, struct problem *problem);

const struct manifest *reader_manifest(const struct reader *reader);
// The signed text that it was read from.
struct span reader_manifest_text(const struct reader *reader);
// Rises each time that the reader takes a version.
uint64_t reader_refresh_count(const struct reader *reader);
// The folder that holds manifest.json.
const char *reader_folder(const struct reader *reader);

struct key_text reader_key(const struct reader *reader);
const struct sieve *reader_sieve(const struct reader *reader);
const struct bucket_index *reader_index(const struct reader *reader);

void reader_check(struct reader *reader, struct span url, struct finding *finding);

// The same for a URL as people write it, which may be defanged.
void reader_check_written(struct reader *reader, struct span text, struct finding *finding);

// Its finding is valid during the call.
typedef void (*finding_visitor)(void *context, const struct finding *finding);

// Shows `visit` each entry that covers the URL, listed or unconfirmed. Returns the verdict that
// holds when it shows none.
enum verdict reader_visit_entries(struct reader *reader, struct span url, finding_visitor visit,
                                  void *context);

// Looks one expression up in its bucket, whose number it returns.
uint32_t reader_confirm(struct reader *reader, const struct expression *expression,
                        struct finding *finding);

const char *verdict_name(enum verdict verdict);
