#include "feed/download.h"

#include "feed/progress.h"
#include "feed/unpack.h"

#include <curl/curl.h>
#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

enum {
    CONNECT_SECONDS = 20,
    STALL_SECONDS = 30,
    STALL_BYTES_PER_SECOND = 1024,
    TOTAL_SECONDS = 15 * 60,
    MAX_ATTEMPTS = 3,
    MAX_WAIT_SECONDS = 60,
    MAX_REDIRECTS = 8,
    MAX_VALIDATOR_BYTES = 400,
};

struct transfer {
    struct download *download;
    struct reading *reading;
    const char *address, *header;
    struct buffer conditions; // request headers, each ending in a NUL
    CURL *curl;
    FILE *file;
    uint64_t received;
    int write_error;
    bool shows_progress;
    struct progress progress;
};

struct digest {
    char text[2 * crypto_generichash_BYTES_MIN + 1];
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

static void load_conditions(struct transfer *transfer) {
    struct download *download = transfer->download;
    struct buffer text = {0};
    struct problem ignored;
    if (file_exists(download->kept.text) &&
        file_read(download->validators.text, sizeof download->new_validators, &text, &ignored)) {
        struct span lines = buffer_span(&text);
        struct digest address = digest_of(transfer->address);
        bool is_same_address = span_equals(span_take(&lines, '\n'), span_of(address.text));
        while (is_same_address && lines.length) {
            buffer_append_span(&transfer->conditions, span_take(&lines, '\n'));
            buffer_append_byte(&transfer->conditions, '\0');
        }
    }
    buffer_free(&text);
}

// It goes back out in a request, perhaps to another host, and libcurl sends headers as they are.
static bool is_safe_validator(const char *value) {
    size_t length = 0;
    while (value[length] >= ' ' && value[length] <= '~') {
        length++;
    }
    return !value[length] && length < MAX_VALIDATOR_BYTES;
}

static void note_validators(struct transfer *transfer) {
    static const char *const names[][2] = {{"ETag", "If-None-Match"},
                                           {"Last-Modified", "If-Modified-Since"}};
    char *text = transfer->download->new_validators;
    size_t size = sizeof transfer->download->new_validators;
    int length = snprintf(text, size, "%s\n", digest_of(transfer->address).text);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct curl_header *header;
        if (curl_easy_header(transfer->curl, names[i][0], 0, CURLH_HEADER, -1, &header) ==
                CURLHE_OK &&
            is_safe_validator(header->value)) {
            length += snprintf(text + length, size - (size_t)length, "%s: %s\n", names[i][1],
                               header->value);
        }
    }
}

// One request

static long reply_status(const struct transfer *transfer) {
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t on_body(char *data, size_t size, size_t count, void *context) {
    struct transfer *transfer = context;
    // The body of a redirect or an error is of no use, and might never end.
    if (reply_status(transfer) != 200 || (transfer->received += size * count) > FEED_MAX_BYTES) {
        return 0;
    }
    size_t written = fwrite(data, size, count, transfer->file);
    transfer->write_error = written == count ? 0 : errno;
    return written;
}

static int on_progress(void *context, curl_off_t total, curl_off_t done, curl_off_t upload_total,
                       curl_off_t uploaded) {
    (void)upload_total, (void)uploaded;
    progress_show(&((struct transfer *)context)->progress, (uint64_t)done, (uint64_t)total);
    return 0;
}

static void set_options(struct transfer *transfer) {
    CURL *curl = transfer->curl;
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "urlsieve/" URLSIEVE_VERSION);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)STALL_BYTES_PER_SECOND);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TOTAL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)FEED_MAX_BYTES);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, (long)!transfer->shows_progress);
}

static bool is_same_origin(const char *first, const char *second) {
    static const CURLUPart parts[] = {CURLUPART_SCHEME, CURLUPART_HOST, CURLUPART_PORT};
    CURLU *a = curl_url(), *b = curl_url();
    bool is_same = a && b && curl_url_set(a, CURLUPART_URL, first, 0) == CURLUE_OK &&
                   curl_url_set(b, CURLUPART_URL, second, 0) == CURLUE_OK;
    for (size_t i = 0; is_same && i < COUNT_OF(parts); i++) {
        char *ours = NULL, *theirs = NULL;
        curl_url_get(a, parts[i], &ours, CURLU_DEFAULT_PORT);
        curl_url_get(b, parts[i], &theirs, CURLU_DEFAULT_PORT);
        is_same = ours && theirs && strcasecmp(ours, theirs) == 0;
        curl_free(ours);
        curl_free(theirs);
    }
    curl_url_cleanup(a);
    curl_url_cleanup(b);
    return is_same;
}

static CURLcode request(struct transfer *transfer, const char *address) {
    struct curl_slist *headers = NULL;
    if (transfer->header && is_same_origin(address, transfer->address)) {
        headers = curl_slist_append(headers, transfer->header);
    }
    for (struct span rest = buffer_span(&transfer->conditions); rest.length;) {
        headers = curl_slist_append(headers, span_take(&rest, '\0').data);
    }
    curl_easy_setopt(transfer->curl, CURLOPT_URL, address);
    curl_easy_setopt(transfer->curl, CURLOPT_HTTPHEADER, headers);
    CURLcode result = curl_easy_perform(transfer->curl);
    curl_slist_free_all(headers);
    progress_clear(&transfer->progress);
    return result == CURLE_WRITE_ERROR && reply_status(transfer) != 200 ? CURLE_OK : result;
}

// Moves `url` to where the last reply points, if it is a redirect.
static bool take_redirect(const struct transfer *transfer, CURLU *url, CURLcode *result) {
    long status = reply_status(transfer);
    struct curl_header *location;
    if (status / 100 != 3 || status == 304 ||
        curl_easy_header(transfer->curl, "Location", 0, CURLH_HEADER, -1, &location) != CURLHE_OK) {
        return false;
    }
    // Spaces are escaped, as when libcurl follows by itself.
    if (curl_url_set(url, CURLUPART_URL, location->value,
                     CURLU_NON_SUPPORT_SCHEME | CURLU_ALLOW_SPACE | CURLU_URLENCODE)) {
        *result = CURLE_URL_MALFORMAT;
    }
    return *result == CURLE_OK;
}

// Redirects are followed here because libcurl would send the key's header to any host.
static CURLcode request_and_follow(struct transfer *transfer) {
    CURLU *url = curl_url();
    CURLcode result = url && curl_url_set(url, CURLUPART_URL, transfer->address, 0) == CURLUE_OK
                          ? request(transfer, transfer->address)
                          : CURLE_URL_MALFORMAT;
    for (int hops = 0; result == CURLE_OK && take_redirect(transfer, url, &result); hops++) {
        char *address = NULL;
        result = hops == MAX_REDIRECTS                           ? CURLE_TOO_MANY_REDIRECTS
                 : curl_url_get(url, CURLUPART_URL, &address, 0) ? CURLE_URL_MALFORMAT
                                                                 : request(transfer, address);
        curl_free(address);
    }
    curl_url_cleanup(url);
    return result;
}

// Attempts

// How long to wait before trying again, or -1 when that would not help.
static long long seconds_to_wait(const struct transfer *transfer, CURLcode result, int attempt) {
    long status = result == CURLE_OK ? reply_status(transfer) : 0;
    bool may_pass = status == 408 || status == 429 || status >= 500 ||
                    result == CURLE_COULDNT_RESOLVE_HOST || result == CURLE_COULDNT_CONNECT ||
                    result == CURLE_PARTIAL_FILE || result == CURLE_GOT_NOTHING ||
                    result == CURLE_RECV_ERROR || result == CURLE_SEND_ERROR ||
                    result == CURLE_HTTP2_STREAM;
    curl_off_t asked = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RETRY_AFTER, &asked);
    if (!may_pass || attempt == MAX_ATTEMPTS || asked > MAX_WAIT_SECONDS) {
        return -1;
    }
    return asked > 0 ? asked : attempt;
}

// Only libcurl's fixed texts are quoted: its detailed ones may repeat the address.
static bool check_outcome(struct transfer *transfer, CURLcode result) {
    struct reading *reading = transfer->reading;
    long status = reply_status(transfer);
    if (transfer->write_error) {
        return reading_fail(reading, FEED_BROKEN, 0, "cannot save the download: %s",
                            strerror(transfer->write_error));
    }
    if (result == CURLE_FILESIZE_EXCEEDED || transfer->received > FEED_MAX_BYTES) {
        return reading_fail(reading, FEED_REFUSED, 0, "larger than the limit of 4 GiB");
    }
    if (result == CURLE_UNSUPPORTED_PROTOCOL) {
        return reading_fail(reading, FEED_BROKEN, 0,
                            "redirected to an address that is not http(s), or from https to http");
    }
    if (result != CURLE_OK) {
        return reading_fail(reading, FEED_BROKEN, 0, "the download failed: %s",
                            curl_easy_strerror(result));
    }
    transfer->download->has_fresh = status == 200;
    if (status == 200) {
        note_validators(transfer);
    }
    return status == 200 || (status == 304 && transfer->conditions.length) ||
           reading_fail(reading, FEED_BROKEN, 0, "the server answered with HTTP status %ld",
                        status);
}

static bool run_attempts(struct transfer *transfer) {
    for (int attempt = 1;; attempt++) {
        transfer->file = fopen(transfer->download->fresh.text, "wbe");
        if (!transfer->file) {
            transfer->write_error = errno;
            return check_outcome(transfer, CURLE_WRITE_ERROR);
        }
        transfer->received = 0;
        CURLcode result = request_and_follow(transfer);
        if (fclose(transfer->file) != 0) {
            transfer->write_error = errno;
        }
        long long wait = seconds_to_wait(transfer, result, attempt);
        if (wait < 0) {
            return check_outcome(transfer, result);
        }
        sleep((unsigned)wait);
    }
}

bool download_fetch(struct download *download, struct reading *reading,
                    const struct feed_context *context, const char *address, const char *header) {
    const char *folder = context->download_folder, *location = reading->source->location;
    *download =
        (struct download){copy_path(folder, location, ""), copy_path(folder, location, ".part"),
                          .validators = copy_path(folder, location, ".validators")};
    bool is_secure = strncasecmp(address, "https://", strlen("https://")) == 0;
    if (!is_secure && strncasecmp(address, "http://", strlen("http://")) != 0) {
        return reading_fail(reading, FEED_REFUSED, 0,
                            "only http and https addresses can be fetched");
    }
    if (header && (!strchr(header, ':') || strcspn(header, ": ") != strcspn(header, ":"))) {
        return reading_fail(reading, FEED_REFUSED, 0, "a header must be written as Name: value");
    }
    struct problem problem;
    if (!folder_make(folder, 0700, &problem)) {
        return reading_fail(reading, FEED_BROKEN, 0, "%s", problem.text);
    }
    struct transfer transfer = {download,
                                reading,
                                address,
                                header,
                                .curl = curl_easy_init(),
                                .shows_progress = context->show_progress,
                                .progress.name = reading->label};
    if (!transfer.curl) {
        return reading_fail_memory(reading);
    }
    set_options(&transfer);
    curl_easy_setopt(transfer.curl, CURLOPT_PROTOCOLS_STR, is_secure ? "https" : "http,https");
    load_conditions(&transfer);
    bool ok = transfer.conditions.failed ? reading_fail_memory(reading) : run_attempts(&transfer);
    curl_easy_cleanup(transfer.curl);
    buffer_free(&transfer.conditions);
    return ok;
}

void download_settle(struct download *download, bool is_good) {
    // In this order, validators never describe another copy than the kept one. A failure only costs
    // a full download next time.
    if (is_good && download->has_fresh) {
        struct problem ignored;
        unlink(download->validators.text);
        if (rename(download->fresh.text, download->kept.text) == 0) {
            file_replace(download->validators.text, span_of(download->new_validators), 0600, false,
                         &ignored);
        }
    }
    unlink(download->fresh.text);
}
