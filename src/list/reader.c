#include "list/reader.h"

#include "native/text/idna.h"

#include <stdlib.h>

struct reader {
    struct path folder;
    struct public_key key;
    struct manifest manifest;
    void *filter_bytes;
    struct sieve sieve;
    struct buffer index_bytes;
    struct bucket_index index;
    struct buffer buckets[1 << BUCKET_MAX_BITS]; // read when first needed

    struct url_parser parser;
    struct buffer entry;
    struct span feeds[FEED_ID_COUNT];
    struct problem cause;
};

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {"clean", "listed", "unconfirmed", "invalid"};
    return names[verdict];
}

static bool open_filter(struct reader *reader, struct problem *problem) {
    struct buffer bytes = {0};
    bool ok = public_file_read(reader->folder.text, FILE_FILTER, &reader->manifest.filter.whole,
                               &bytes, problem) &&
              (posix_memalign(&reader->filter_bytes, BLOCK_BYTES, bytes.length + 1) == 0 ||
               fail_memory(problem));
    if (ok) {
        memcpy(reader->filter_bytes, bytes.data, bytes.length);
        const char *wrong =
            sieve_open(&reader->sieve, (struct span){reader->filter_bytes, bytes.length}, false);
        ok = !wrong || fail(problem, "%s: %s", reader->folder.text, wrong);
    }
    buffer_free(&bytes);
    return ok;
}

static bool open_index(struct reader *reader, struct problem *problem) {
    if (!public_file_read(reader->folder.text, FILE_INDEX, &reader->manifest.index,
                          &reader->index_bytes, problem)) {
        return false;
    }
    const char *wrong = bucket_index_open(&reader->index, buffer_span(&reader->index_bytes));
    return !wrong || fail(problem, "%s: %s", reader->folder.text, wrong);
}

static bool find_folder(struct reader *reader, const char *list, struct problem *problem) {
    bool is_public_folder = file_exists(path_join(list, MANIFEST_FILE).text);
    reader->folder = path_join(list, is_public_folder ? "." : "public");
    return file_exists(path_join(reader->folder.text, MANIFEST_FILE).text) ||
           fail(problem, "%s is not a list: cannot find public/manifest.json in it", list);
}

struct reader *reader_open(const char *list, struct problem *problem) {
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        fail_memory(problem);
        return NULL;
    }
    reader->parser.to_ascii = idna_to_ascii;
    if (find_folder(reader, list, problem) &&
        public_key_read(reader->folder.text, &reader->key, problem) &&
        manifest_read(reader->folder.text, &reader->key, &reader->manifest, problem) &&
        open_filter(reader, problem) && open_index(reader, problem)) {
        return reader;
    }
    reader_close(reader);
    return NULL;
}

void reader_close(struct reader *reader) {
    if (!reader) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(reader->buckets); i++) {
        buffer_free(&reader->buckets[i]);
    }
    free(reader->filter_bytes);
    buffer_free(&reader->index_bytes);
    buffer_free(&reader->entry);
    url_parser_free(&reader->parser);
    free(reader);
}

const struct manifest *reader_manifest(const struct reader *reader) {
    return &reader->manifest;
}

const char *reader_folder(const struct reader *reader) {
    return reader->folder.text;
}

struct key_text reader_key(const struct reader *reader) {
    return public_key_text(&reader->key);
}

const struct sieve *reader_sieve(const struct reader *reader) {
    return &reader->sieve;
}

const struct bucket_index *reader_index(const struct reader *reader) {
    return &reader->index;
}

static enum lookup look_up(struct reader *reader, const uint8_t digest[DIGEST_BYTES],
                           uint32_t number, struct reason *reason) {
    struct buffer *bucket = &reader->buckets[number];
    if (!bucket->length &&
        !public_bucket_read(reader->folder.text, reader->index.digests + number * DIGEST_BYTES,
                            bucket, &reader->cause)) {
        buffer_free(bucket);
        return LOOKUP_DAMAGED;
    }
    enum lookup lookup = bucket_find(buffer_span(bucket), reader->index.bits, digest, reason);
    if (lookup == LOOKUP_DAMAGED) {
        fail(&reader->cause, "bucket %u is malformed", number);
    }
    return lookup;
}

uint32_t reader_confirm(struct reader *reader, const struct expression *expression,
                        struct finding *finding) {
    reader->entry.length = 0;
    reader->entry.failed = false;
    expression_append(&reader->entry, expression);
    if (reader->entry.failed) {
        *finding = (struct finding){.verdict = VERDICT_UNCONFIRMED, .cause = "out of memory"};
        return 0;
    }
    uint8_t digest[DIGEST_BYTES];
    digest_of(buffer_span(&reader->entry), digest);
    uint32_t number = bucket_of(digest, reader->index.bits);
    struct reason reason;
    enum lookup lookup = look_up(reader, digest, number, &reason);
    if (lookup == LOOKUP_ABSENT) {
        *finding = (struct finding){.verdict = VERDICT_CLEAN};
    } else if (lookup == LOOKUP_DAMAGED) {
        *finding = (struct finding){.verdict = VERDICT_UNCONFIRMED, .cause = reader->cause.text};
    } else {
        for (size_t i = 0; i < reason.feed_ids.length; i++) {
            reader->feeds[i] = reader->index.feed_names[(uint8_t)reason.feed_ids.data[i]];
        }
        *finding = (struct finding){
            .verdict = VERDICT_LISTED,
            .entry = {reader->entry.data, expression->host.length + expression->path.length},
            .category = reason.category,
            .since = (int64_t)reason.since_day * SECONDS_IN_DAY,
            .feed_count = reason.feed_ids.length,
            .feeds = reader->feeds,
        };
    }
    return number;
}

struct confirmation {
    struct reader *reader;
    struct finding *finding;
};

static bool confirm_candidate(void *context, const struct probed *probed) {
    struct confirmation *confirmation = context;
    struct finding finding = {.verdict = VERDICT_CLEAN};
    if (probed_is_candidate(probed)) {
        reader_confirm(confirmation->reader, &probed->expression, &finding);
    }
    if (finding.verdict != VERDICT_CLEAN) {
        *confirmation->finding = finding;
    }
    return finding.verdict != VERDICT_LISTED;
}

void reader_check(struct reader *reader, struct span url, struct finding *finding) {
    *finding = (struct finding){.verdict = VERDICT_CLEAN};
    enum match match = match_url(&reader->sieve, &reader->parser, url);
    if (match == MATCH_MAYBE) {
        match = match_trace(&reader->sieve, &reader->parser, url, confirm_candidate,
                            &(struct confirmation){reader, finding});
    }
    if (match != MATCH_NONE && match != MATCH_MAYBE) {
        finding->verdict = match == MATCH_NO_MEMORY ? VERDICT_UNCONFIRMED : VERDICT_INVALID;
        finding->cause = match_cause(match);
    }
}
