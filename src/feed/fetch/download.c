#include "feed/fetch/download.h"

#include <stdio.h>
#include <unistd.h>

enum {
    VALIDATORS_BYTES = sizeof(struct digest) + sizeof(struct http_reply)
};

static struct digest digest_of(const char *text) {
    unsigned char hash[crypto_generichash_BYTES_MIN];
    struct digest digest;
    crypto_generichash(hash, sizeof hash, (const unsigned char *)text, strlen(text), NULL, 0);
    sodium_bin2hex(digest.text, sizeof digest.text, hash, sizeof hash);
    return digest;
}

static struct path copy_path(const char *folder, const char *location, const char *ending) {
    char name[sizeof(struct digest) + 16];
    snprintf(name, sizeof name, "%s%s", digest_of(location).text, ending);
    return path_join(folder, name);
}

// Conditional requests. The file of validators holds a digest of the address that they are for,
// then the request headers to send, one a line.

static void load_conditions(const struct download *download, struct buffer *conditions) {
    struct buffer text = {0};
    struct problem ignored;
    if (file_exists(download->kept.text) &&
        file_read(download->validators.text, VALIDATORS_BYTES, &text, &ignored)) {
        struct span lines = buffer_span(&text);
        bool is_same_address =
            span_equals(span_take(&lines, '\n'), span_of(download->address.text));
        while (is_same_address && lines.length) {
            buffer_append_span(conditions, span_take(&lines, '\n'));
            buffer_append_byte(conditions, '\0');
        }
    }
    buffer_free(&text);
}

bool download_fetch(struct download *download, struct reading *reading,
                    const struct feed_context *context, const char *address, const char *header) {
    const char *folder = context->download_folder, *location = reading->source->location;
    *download = (struct download){
        copy_path(folder, location, ""), copy_path(folder, location, ".part"),
        copy_path(folder, location, ".validators"), .address = digest_of(address)};
    struct problem problem;
    if (!folder_make(folder, 0700, &problem)) {
        return reading_fail(reading, FEED_BROKEN, 0, "%s", problem.text);
    }
    struct buffer conditions = {0};
    load_conditions(download, &conditions);
    const struct http_request request = {address, header, buffer_span(&conditions),
                                         download->fresh.text, context->show_progress};
    bool ok = conditions.failed ? reading_fail_memory(reading)
                                : http_get(reading, &request, &download->reply);
    buffer_free(&conditions);
    return ok;
}

void download_settle(struct download *download, bool is_good) {
    // In this order, validators never describe another copy than the kept one. A failure only costs
    // a full download next time.
    if (is_good && download->reply.has_body) {
        struct problem ignored;
        char validators[VALIDATORS_BYTES];
        snprintf(validators, sizeof validators, "%s\n%s", download->address.text,
                 download->reply.conditions);
        unlink(download->validators.text);
        if (rename(download->fresh.text, download->kept.text) == 0) {
            file_replace(download->validators.text, span_of(validators), 0600, false, &ignored);
        }
    }
    unlink(download->fresh.text);
}
