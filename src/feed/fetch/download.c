#include "feed/fetch/download.h"

#include "feed/fetch/taxii.h"
#include "native/text/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    VALIDATORS_BYTES = 2048,
    TAIL_BYTES = 4096,
    // After this long, a publisher who no longer ends the last line is taken to mean it.
    HABIT_SECONDS = 7 * 86400,
};

static void write_digest(const char *text, char digest[DOWNLOAD_DIGEST_BYTES]) {
    unsigned char hash[DOWNLOAD_DIGEST_BYTES / 2];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)text, strlen(text), NULL, 0);
    sodium_bin2hex(digest, DOWNLOAD_DIGEST_BYTES, hash, sizeof hash);
}

static struct path copy_path(const char *folder, const char *key, const char *ending) {
    char digest[DOWNLOAD_DIGEST_BYTES], name[DOWNLOAD_DIGEST_BYTES + sizeof ".validators"];
    write_digest(key, digest);
    snprintf(name, sizeof name, "%s%s", digest, ending);
    return path_join(folder, name);
}

// The file of validators starts with a line that has the address's digest and `confirmed_at`. The
// conditions follow.

static void load_validators(struct download *download) {
    struct buffer text = {0};
    struct problem ignored;
    if (file_exists(download->kept.text) &&
        file_read(download->validators.text, VALIDATORS_BYTES, &text, &ignored)) {
        struct span lines = buffer_span(&text), date = span_take(&lines, '\n');
        if (span_equals(span_take(&date, ' '), span_of(download->address_digest))) {
            char number[24];
            snprintf(number, sizeof number, "%.*s", (int)date.length, date.data);
            download->confirmed_at = strtoll(number, NULL, 10);
            buffer_append_span(&download->conditions, lines);
        }
    }
    buffer_free(&text);
}

// A failure only costs a full download next time.
static void save_validators(const struct download *download) {
    struct buffer text = {0};
    text_append_format(&text, "%s %" PRId64 "\n", download->address_digest, (int64_t)time(NULL));
    if (!download->is_fresh) {
        buffer_append_span(&text, buffer_span(&download->conditions));
    }
    if (download->is_fresh && download->reply.etag[0]) {
        text_append_format(&text, "If-None-Match: %s\n", download->reply.etag);
    }
    if (download->is_fresh && download->reply.last_modified[0]) {
        text_append_format(&text, "If-Modified-Since: %s\n", download->reply.last_modified);
    }
    struct problem ignored;
    if (!text.failed) {
        file_replace(download->validators.text, buffer_span(&text), 0600, false, &ignored);
    }
    buffer_free(&text);
}

static bool was_confirmed_within(const struct download *download, int64_t seconds) {
    int64_t age = time(NULL) - download->confirmed_at;
    return age >= 0 && age < seconds;
}

struct tail {
    uint64_t file_size;
    size_t length;
    char text[TAIL_BYTES];
};

static struct tail tail_of(const char *path) {
    struct tail tail = {0};
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0 && fstat(file, &status) == 0) {
        off_t start = status.st_size > TAIL_BYTES ? status.st_size - TAIL_BYTES : 0;
        ssize_t count = pread(file, tail.text, TAIL_BYTES, start);
        tail.file_size = (uint64_t)status.st_size;
        tail.length = count < 0 ? 0 : (size_t)count;
    }
    if (file >= 0) {
        close(file);
    }
    return tail;
}

static bool ends_line(const struct tail *tail) {
    return tail->length &&
           (tail->text[tail->length - 1] == '\n' || tail->text[tail->length - 1] == '\r');
}

// As "https://shared.example" does. Such a stump of a longer URL would list the whole host.
static bool ends_at_host(struct span text) {
    if (span_ends_with(text, SPAN("/"))) {
        text.length--;
    }
    while (text.length && !strchr("/?\"\n\t ,;", text.data[text.length - 1])) {
        text.length--;
    }
    return span_ends_with(text, SPAN("://"));
}

static bool stops_short(const struct tail *tail) {
    struct span text = {tail->text, tail->length};
    const char *last_break = memrchr(text.data, '\n', text.length);
    struct span above = span_first(text, last_break ? (size_t)(last_break - text.data) : 0);
    return ends_at_host(text) && above.length && !ends_at_host(span_trim(above));
}

// Many sound feeds do not end their last line, so that alone proves nothing.
static void compare_with_kept(struct download *download) {
    struct tail fresh = tail_of(download->fresh.text), kept = tail_of(download->kept.text);
    bool usually_ends_line = ends_line(&kept) && was_confirmed_within(download, HABIT_SECONDS);
    download->is_cut = !ends_line(&fresh) &&
                       (!download->reply.is_framed || usually_ends_line || stops_short(&fresh));
    download->has_shrunk = fresh.file_size < kept.file_size / 4 * 3;
}

static bool choose_fresh_path(struct download *download, const struct download_request *request,
                              struct problem *problem) {
    const char *folder = request->context->download_folder;
    if (!request->context->is_dry_run) {
        // By name, since two feeds with one address may be fetched at once.
        download->fresh = copy_path(folder, request->source->name, ".part");
        return folder_make(folder, 0700, problem);
    }
    folder = getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir;
    download->fresh = path_join(folder, "urlsieve-XXXXXX");
    int file = mkostemp(download->fresh.text, O_CLOEXEC);
    return file >= 0 ? close(file) == 0 : fail_errno(problem, "write in", folder);
}

enum feed_status download_fetch(struct download *download, const struct download_request *request,
                                struct problem *problem) {
    const struct feed_source *source = request->source;
    const char *folder = request->context->download_folder;
    download->kept = copy_path(folder, source->location, "");
    download->validators = copy_path(folder, source->location, ".validators");
    write_digest(request->address, download->address_digest);
    if (!choose_fresh_path(download, request, problem)) {
        return FEED_BROKEN;
    }
    load_validators(download);
    if (was_confirmed_within(download, request->lifetime)) {
        return FEED_OK;
    }
    const struct http_request first = {
        .address = request->address,
        .header = request->header,
        .conditions = buffer_span(&download->conditions),
        .path = download->fresh.text,
        .progress_name = request->context->show_progress ? source->name : NULL,
    };
    enum feed_status status = http_get(&first, &download->reply, problem);
    if (status != FEED_OK || download->reply.status != 200) {
        return status;
    }
    download->is_fresh = true;
    status = taxii_follow_pages(&first, &download->reply, problem);
    compare_with_kept(download);
    return status;
}

void download_settle(struct download *download, bool is_good) {
    if (is_good && download->reply.status == 304) {
        save_validators(download);
    }
    // In this order, validators never describe another copy than the kept one.
    if (is_good && download->is_fresh) {
        unlink(download->validators.text);
        if (rename(download->fresh.text, download->kept.text) == 0) {
            save_validators(download);
        }
    }
    unlink(download->fresh.text);
    buffer_free(&download->conditions);
}
