#include "list/reader.h"

#include "core/url/trail.h"
#include "native/text/idna.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
    HUGE_PAGE_BYTES = 2 * 1024 * 1024
};

// One version of the list.
struct edition {
    struct stat manifest_file;
    struct public_key key;
    struct buffer manifest_text;
    struct manifest manifest;
    void *filter_bytes;
    struct sieve sieve;
    struct buffer index_bytes;
    struct bucket_index index;
    struct buffer *buckets; // each is read when first needed
};

struct reader {
    struct path folder;
    struct path manifest_path;
    struct edition edition;
    uint64_t refresh_count;

    struct url_parser parser;
    struct buffer entry, target, meant;
    struct span feeds[FEED_ID_COUNT];
    struct problem cause;
};

static const struct finding out_of_memory = {.verdict = VERDICT_UNCONFIRMED,
                                             .cause = "out of memory"};

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {"clean", "listed", "unconfirmed", "invalid"};
    return names[verdict];
}

static bool open_manifest(struct edition *edition, const struct reader *reader,
                          struct problem *problem) {
    const char *path = reader->manifest_path.text;
    if (!public_key_read(reader->folder.text, &edition->key, problem) ||
        !file_read(path, MANIFEST_MAX_BYTES, &edition->manifest_text, problem)) {
        return false;
    }
    return manifest_parse(buffer_span(&edition->manifest_text), &edition->key, &edition->manifest,
                          problem) ||
           fail(problem, "cannot use %s: %s", path, problem->text);
}

// Probes fall anywhere in a filter, so on small pages most of them would also miss the TLB.
static void *allocate_filter(size_t size) {
    void *memory;
    if (posix_memalign(&memory, size < HUGE_PAGE_BYTES ? BLOCK_BYTES : HUGE_PAGE_BYTES, size) !=
        0) {
        return NULL;
    }
    if (size >= HUGE_PAGE_BYTES) {
        madvise(memory, size, MADV_HUGEPAGE);
    }
    return memory;
}

static bool keep_filter(struct edition *edition, struct span bytes, const char *folder,
                        struct problem *problem) {
    edition->filter_bytes = allocate_filter(bytes.length + 1);
    if (!edition->filter_bytes) {
        return fail_memory(problem);
    }
    bytes.data = memcpy(edition->filter_bytes, bytes.data, bytes.length);
    enum sieve_status status = sieve_read(&edition->sieve, bytes, false);
    return status == SIEVE_OK || fail(problem, "%s: %s", folder, sieve_status_text(status));
}

static bool open_filter(struct edition *edition, const char *folder, struct problem *problem) {
    struct buffer bytes = {0};
    bool ok =
        public_file_read(folder, FILE_FILTER, &edition->manifest.filter.whole, &bytes, problem) &&
        keep_filter(edition, buffer_span(&bytes), folder, problem);
    buffer_free(&bytes);
    return ok;
}

static bool open_index(struct edition *edition, const char *folder, struct problem *problem) {
    if (!public_file_read(folder, FILE_INDEX, &edition->manifest.index, &edition->index_bytes,
                          problem)) {
        return false;
    }
    enum index_status status =
        bucket_index_read(&edition->index, buffer_span(&edition->index_bytes));
    if (status != INDEX_OK) {
        return fail(problem, "%s: %s", folder, index_status_text(status));
    }
    edition->buckets = calloc((size_t)1 << edition->index.bits, sizeof *edition->buckets);
    return edition->buckets || fail_memory(problem);
}

static void edition_free(struct edition *edition) {
    for (size_t i = 0; edition->buckets && i < (size_t)1 << edition->index.bits; i++) {
        buffer_free(&edition->buckets[i]);
    }
    free(edition->buckets);
    buffer_free(&edition->manifest_text);
    free(edition->filter_bytes);
    buffer_free(&edition->index_bytes);
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

bool reader_refresh(struct reader *reader, struct problem *problem) {
    struct stat manifest_file;
    if (stat(reader->manifest_path.text, &manifest_file) != 0) {
        return fail_errno(problem, "read", reader->manifest_path.text);
    }
    if (is_same_file(&manifest_file, &reader->edition.manifest_file)) {
        return true;
    }
    // On the heap, since a manifest would not fit the stack of a small thread.
    struct edition *next = calloc(1, sizeof *next);
    if (!next) {
        return fail_memory(problem);
    }
    next->manifest_file = manifest_file;
    const char *folder = reader->folder.text;
    bool ok = open_manifest(next, reader, problem) && open_index(next, folder, problem) &&
              open_filter(next, folder, problem);
    edition_free(ok ? &reader->edition : next);
    if (ok) {
        reader->edition = *next;
        reader->refresh_count++;
    }
    free(next);
    return ok;
}

static bool find_folder(struct reader *reader, const char *list, struct problem *problem) {
    bool is_public_folder = file_exists(path_join(list, MANIFEST_FILE).text);
    reader->folder = path_join(list, is_public_folder ? "." : "public");
    reader->manifest_path = path_join(reader->folder.text, MANIFEST_FILE);
    return file_exists(reader->manifest_path.text) ||
           fail(problem, "%s is not a list: cannot find public/manifest.json in it", list);
}

struct reader *reader_open(const char *list, struct problem *problem) {
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        fail_memory(problem);
        return NULL;
    }
    reader->parser.to_ascii = idna_to_ascii;
    if (find_folder(reader, list, problem) && reader_refresh(reader, problem)) {
        return reader;
    }
    reader_close(reader);
    return NULL;
}

void reader_close(struct reader *reader) {
    if (!reader) {
        return;
    }
    edition_free(&reader->edition);
    buffer_free(&reader->entry);
    buffer_free(&reader->target);
    buffer_free(&reader->meant);
    url_parser_free(&reader->parser);
    free(reader);
}

const struct manifest *reader_manifest(const struct reader *reader) {
    return &reader->edition.manifest;
}

struct span reader_manifest_text(const struct reader *reader) {
    return buffer_span(&reader->edition.manifest_text);
}

uint64_t reader_refresh_count(const struct reader *reader) {
    return reader->refresh_count;
}

const char *reader_folder(const struct reader *reader) {
    return reader->folder.text;
}

struct key_text reader_key(const struct reader *reader) {
    return public_key_text(&reader->edition.key);
}

const struct sieve *reader_sieve(const struct reader *reader) {
    return &reader->edition.sieve;
}

const struct bucket_index *reader_index(const struct reader *reader) {
    return &reader->edition.index;
}

static enum lookup look_up(struct reader *reader, const uint8_t digest[DIGEST_BYTES],
                           uint32_t number, struct reason *reason) {
    struct buffer *bucket = &reader->edition.buckets[number];
    if (!bucket->length &&
        !public_bucket_read(reader->folder.text,
                            reader->edition.index.digests + number * DIGEST_BYTES, bucket,
                            &reader->cause)) {
        buffer_free(bucket);
        return LOOKUP_DAMAGED;
    }
    enum lookup lookup =
        bucket_find(buffer_span(bucket), reader->edition.index.bits, digest, reason);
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
        *finding = out_of_memory;
        return 0;
    }
    uint8_t digest[DIGEST_BYTES];
    digest_of(buffer_span(&reader->entry), digest);
    uint32_t number = bucket_of(digest, reader->edition.index.bits);
    struct reason reason;
    enum lookup lookup = look_up(reader, digest, number, &reason);
    if (lookup == LOOKUP_ABSENT) {
        *finding = (struct finding){.verdict = VERDICT_CLEAN};
    } else if (lookup == LOOKUP_DAMAGED) {
        *finding = (struct finding){.verdict = VERDICT_UNCONFIRMED, .cause = reader->cause.text};
    } else {
        for (size_t i = 0; i < reason.feed_ids.length; i++) {
            reader->feeds[i] = reader->edition.index.feed_names[(uint8_t)reason.feed_ids.data[i]];
        }
        *finding = (struct finding){
            .verdict = VERDICT_LISTED,
            .entry = {reader->entry.data, expression->host.length + expression->path.length},
            .category = reason.category,
            .since = (int64_t)reason.since_day * SECONDS_IN_DAY,
            .feed_count = reason.feed_ids.length,
            .feeds = reader->feeds,
            .is_widened = reason.is_widened,
        };
    }
    return number;
}

struct confirmation {
    struct reader *reader;
    struct finding *finding;
    bool takes_widened;
    bool saw_widened;
};

static bool confirm_until_listed(void *context, const struct probed *probed) {
    struct confirmation *confirmation = context;
    struct finding finding = {.verdict = VERDICT_CLEAN};
    if (probed_is_candidate(probed)) {
        reader_confirm(confirmation->reader, &probed->expression, &finding);
    }
    if (finding.is_widened && !confirmation->takes_widened) {
        confirmation->saw_widened = true;
        return true;
    }
    if (finding.verdict != VERDICT_CLEAN) {
        *confirmation->finding = finding;
    }
    return finding.verdict != VERDICT_LISTED;
}

// An entry that a feed names outright comes before a broader one that was widened from it.
static enum match confirm_best(struct reader *reader, struct span url, struct finding *finding) {
    const struct sieve *sieve = &reader->edition.sieve;
    struct confirmation confirmation = {.reader = reader, .finding = finding};
    enum match match =
        match_trace(sieve, &reader->parser, url, confirm_until_listed, &confirmation);
    if (finding->verdict != VERDICT_LISTED && confirmation.saw_widened) {
        confirmation.takes_widened = true;
        match_trace(sieve, &reader->parser, url, confirm_until_listed, &confirmation);
    }
    return match;
}

// Sets the verdict that holds when no entry covers the URL.
static void find_nothing(enum match match, struct finding *finding) {
    if (match != MATCH_NONE && match != MATCH_WRAPPED) {
        finding->verdict = match == MATCH_NO_MEMORY ? VERDICT_UNCONFIRMED : VERDICT_INVALID;
        finding->cause = match_cause(match);
    }
}

static struct span target_of(struct reader *reader, struct span url) {
    reader->target.length = 0;
    reader->target.failed = false;
    url_append_target(&reader->parser, url, &reader->target);
    return reader->target.failed ? SPAN("") : buffer_span(&reader->target);
}

void reader_check(struct reader *reader, struct span url, struct finding *finding) {
    *finding = (struct finding){.verdict = VERDICT_CLEAN};
    enum match match = match_url(&reader->edition.sieve, &reader->parser, url);
    if (match == MATCH_NONE) {
        return;
    }
    if (match == MATCH_MAYBE) {
        match = confirm_best(reader, url, finding);
    }
    if (finding->verdict == VERDICT_CLEAN) {
        find_nothing(match, finding);
    }
    finding->target = target_of(reader, url);
}

// Both readings count, since a real URL may hold what looks like defanging.
void reader_check_written(struct reader *reader, struct span text, struct finding *finding) {
    reader_check(reader, text, finding);
    reader->meant.length = 0;
    reader->meant.failed = false;
    if (finding->verdict == VERDICT_LISTED || text.length > URL_MAX_BYTES ||
        !append_meant_url(&reader->meant, text)) {
        return;
    }
    if (reader->meant.failed) {
        *finding = out_of_memory;
        return;
    }
    bool was_unconfirmed = finding->verdict == VERDICT_UNCONFIRMED;
    reader_check(reader, buffer_span(&reader->meant), finding);
    if (was_unconfirmed && finding->verdict != VERDICT_LISTED) {
        reader_check(reader, text, finding);
    }
}

struct listing {
    struct reader *reader;
    struct span target;
    finding_visitor visit;
    void *context;
};

static bool confirm_each(void *context, const struct probed *probed) {
    struct listing *listing = context;
    struct finding finding = {.verdict = VERDICT_CLEAN};
    if (probed_is_candidate(probed)) {
        reader_confirm(listing->reader, &probed->expression, &finding);
    }
    if (finding.verdict != VERDICT_CLEAN) {
        finding.target = listing->target;
        listing->visit(listing->context, &finding);
    }
    return true;
}

enum verdict reader_visit_entries(struct reader *reader, struct span url, finding_visitor visit,
                                  void *context) {
    const struct sieve *sieve = &reader->edition.sieve;
    enum match match = match_url(sieve, &reader->parser, url);
    if (match == MATCH_MAYBE) {
        struct listing listing = {reader, target_of(reader, url), visit, context};
        match = match_trace(sieve, &reader->parser, url, confirm_each, &listing);
    }
    struct finding finding = {.verdict = VERDICT_CLEAN};
    find_nothing(match, &finding);
    return finding.verdict;
}
