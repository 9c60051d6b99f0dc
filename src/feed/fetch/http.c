#include "feed/fetch/http.h"

#include "feed/fetch/progress.h"
#include "feed/fetch/unpack.h"

#include <curl/curl.h>
#include <errno.h>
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
    struct reading *reading;
    const struct http_request *request;
    struct http_reply *reply;
    CURL *curl;
    FILE *file;
    uint64_t received;
    int write_error;
    struct progress progress;
};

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
    char *text = transfer->reply->conditions;
    size_t size = sizeof transfer->reply->conditions;
    int length = 0;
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
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, (long)!transfer->request->shows_progress);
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

static CURLcode send_request(struct transfer *transfer, const char *address) {
    struct curl_slist *headers = NULL;
    if (transfer->request->header && is_same_origin(address, transfer->request->address)) {
        headers = curl_slist_append(headers, transfer->request->header);
    }
    for (struct span rest = transfer->request->conditions; rest.length;) {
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
    CURLcode result =
        url && curl_url_set(url, CURLUPART_URL, transfer->request->address, 0) == CURLUE_OK
            ? send_request(transfer, transfer->request->address)
            : CURLE_URL_MALFORMAT;
    for (int hops = 0; result == CURLE_OK && take_redirect(transfer, url, &result); hops++) {
        char *address = NULL;
        result = hops == MAX_REDIRECTS                           ? CURLE_TOO_MANY_REDIRECTS
                 : curl_url_get(url, CURLUPART_URL, &address, 0) ? CURLE_URL_MALFORMAT
                                                                 : send_request(transfer, address);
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
    transfer->reply->has_body = status == 200;
    if (status == 200) {
        note_validators(transfer);
    }
    return status == 200 || (status == 304 && transfer->request->conditions.length) ||
           reading_fail(reading, FEED_BROKEN, 0, "the server answered with HTTP status %ld",
                        status);
}

static bool run_attempts(struct transfer *transfer) {
    for (int attempt = 1;; attempt++) {
        transfer->file = fopen(transfer->request->path, "wbe");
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

bool http_get(struct reading *reading, const struct http_request *request,
              struct http_reply *reply) {
    const char *address = request->address, *header = request->header;
    *reply = (struct http_reply){0};
    bool is_secure = strncasecmp(address, "https://", strlen("https://")) == 0;
    if (!is_secure && strncasecmp(address, "http://", strlen("http://")) != 0) {
        return reading_fail(reading, FEED_REFUSED, 0,
                            "only http and https addresses can be fetched");
    }
    if (header && (!strchr(header, ':') || strcspn(header, ": ") != strcspn(header, ":"))) {
        return reading_fail(reading, FEED_REFUSED, 0, "a header must be written as Name: value");
    }
    struct transfer transfer = {reading, request, reply, .curl = curl_easy_init(),
                                .progress.name = reading->label};
    if (!transfer.curl) {
        return reading_fail_memory(reading);
    }
    set_options(&transfer);
    curl_easy_setopt(transfer.curl, CURLOPT_PROTOCOLS_STR, is_secure ? "https" : "http,https");
    bool ok = run_attempts(&transfer);
    curl_easy_cleanup(transfer.curl);
    return ok;
}
