#include "feed/fetch/http.h"

#include "core/base/buffer.h"
#include "feed/fetch/progress.h"

#include <curl/curl.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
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
    MAX_HEADER_BYTES = 300 * 1024,
};

struct transfer {
    struct http_request request;
    struct http_reply *reply;
    CURL *curl;
    int file;
    int write_error;
    size_t header_bytes;
    struct buffer location; // where the last reply points, with a NUL
    struct progress progress;
};

// One request

// It goes back out in a request, perhaps to another host, and libcurl sends headers as they are.
static void keep_if_safe(char kept[HTTP_VALUE_BYTES], struct span value) {
    for (size_t i = 0; i < value.length; i++) {
        if (value.data[i] < ' ' || value.data[i] > '~') {
            return;
        }
    }
    if (value.length < HTTP_VALUE_BYTES) {
        snprintf(kept, HTTP_VALUE_BYTES, "%.*s", (int)value.length, value.data);
    }
}

static size_t on_header(char *data, size_t size, size_t count, void *context) {
    struct transfer *transfer = context;
    struct http_reply *reply = transfer->reply;
    struct span value = {data, size * count}, name = span_take(&value, ':');
    value = span_trim(value);
    if (span_starts_with(name, SPAN("HTTP/"))) {
        *reply = (struct http_reply){.is_framed = !span_starts_with(name, SPAN("HTTP/1"))};
        transfer->location.length = 0;
    } else if (span_equals_any_case(name, SPAN("content-length")) ||
               span_equals_any_case(name, SPAN("transfer-encoding"))) {
        reply->is_framed = true;
    } else if (span_equals_any_case(name, SPAN("etag"))) {
        keep_if_safe(reply->etag, value);
    } else if (span_equals_any_case(name, SPAN("last-modified"))) {
        keep_if_safe(reply->last_modified, value);
    } else if (span_equals_any_case(name, SPAN("x-taxii-date-added-last"))) {
        keep_if_safe(reply->taxii_last_added, value);
    } else if (span_equals_any_case(name, SPAN("location"))) {
        buffer_append_span(&transfer->location, value);
        buffer_append_byte(&transfer->location, '\0');
    }
    transfer->header_bytes += size * count;
    return transfer->header_bytes > MAX_HEADER_BYTES ? 0 : size * count;
}

static long reply_status(const struct transfer *transfer) {
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool is_too_large(const struct transfer *transfer) {
    return transfer->request.offset + transfer->reply->size > FEED_MAX_BYTES;
}

static size_t on_body(char *data, size_t size, size_t count, void *context) {
    struct transfer *transfer = context;
    transfer->reply->size += size * count;
    // The body of a redirect or an error is of no use, and might never end.
    if (reply_status(transfer) != 200 || is_too_large(transfer)) {
        return 0;
    }
    for (struct span rest = {data, size * count}; rest.length;) {
        ssize_t written = write(transfer->file, rest.data, rest.length);
        if (written < 0) {
            transfer->write_error = errno;
            return 0;
        }
        rest = span_from(rest, (size_t)written);
    }
    return size * count;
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
    // OpenSSL's usual way to name the authorities to trust, which libcurl leaves to its caller.
    const char *authorities = getenv("SSL_CERT_FILE");
    if (authorities && authorities[0]) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, authorities);
    }
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)STALL_BYTES_PER_SECOND);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TOTAL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)FEED_MAX_BYTES);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, transfer->request.progress_name ? 0L : 1L);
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

static bool is_https(const char *address) {
    return span_starts_with_any_case(span_of(address), SPAN("https://"));
}

static bool is_http(const char *address) {
    return span_starts_with_any_case(span_of(address), SPAN("http://"));
}

static struct curl_slist *headers_for(const struct http_request *request, const char *address) {
    struct curl_slist *headers = NULL;
    if (request->header && is_same_origin(address, request->address)) {
        headers = curl_slist_append(headers, request->header);
    }
    if (request->wants_taxii) {
        headers = curl_slist_append(headers, "Accept: application/taxii+json;version=2.1");
    }
    for (struct span rest = request->conditions; rest.length;) {
        struct span line = span_take(&rest, '\n');
        char header[2 * HTTP_VALUE_BYTES];
        snprintf(header, sizeof header, "%.*s", (int)line.length, line.data);
        headers = curl_slist_append(headers, header);
    }
    return headers;
}

static CURLcode send_request(struct transfer *transfer, const char *address) {
    if (!is_https(address) && (!is_http(address) || is_https(transfer->request.address))) {
        return CURLE_UNSUPPORTED_PROTOCOL;
    }
    struct curl_slist *headers = headers_for(&transfer->request, address);
    curl_easy_setopt(transfer->curl, CURLOPT_URL, address);
    curl_easy_setopt(transfer->curl, CURLOPT_HTTPHEADER, headers);
    transfer->header_bytes = 0;
    CURLcode result = curl_easy_perform(transfer->curl);
    curl_slist_free_all(headers);
    progress_clear(&transfer->progress);
    transfer->reply->status = reply_status(transfer);
    if (transfer->header_bytes > MAX_HEADER_BYTES) {
        return CURLE_WEIRD_SERVER_REPLY;
    }
    return result == CURLE_WRITE_ERROR && transfer->reply->status != 200 ? CURLE_OK : result;
}

// Moves `url` to where the last reply points, if it is a redirect.
static bool take_redirect(const struct transfer *transfer, CURLU *url, CURLcode *result) {
    long status = transfer->reply->status;
    if (status / 100 != 3 || status == 304 || !transfer->location.length ||
        transfer->location.failed) {
        return false;
    }
    // Spaces are escaped, as when libcurl follows by itself.
    if (curl_url_set(url, CURLUPART_URL, transfer->location.data,
                     CURLU_NON_SUPPORT_SCHEME | CURLU_ALLOW_SPACE | CURLU_URLENCODE)) {
        *result = CURLE_URL_MALFORMAT;
    }
    return *result == CURLE_OK;
}

// Redirects are followed here because libcurl would send the key's header to any host.
static CURLcode request_and_follow(struct transfer *transfer) {
    CURLU *url = curl_url();
    CURLcode result =
        url && curl_url_set(url, CURLUPART_URL, transfer->request.address, 0) == CURLUE_OK
            ? send_request(transfer, transfer->request.address)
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
    long status = result == CURLE_OK ? transfer->reply->status : 0;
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
static enum feed_status outcome_of(const struct transfer *transfer, CURLcode result,
                                   struct problem *problem) {
    long status = transfer->reply->status;
    if (transfer->write_error) {
        fail(problem, "cannot save the download: %s", strerror(transfer->write_error));
    } else if (result == CURLE_FILESIZE_EXCEEDED || is_too_large(transfer)) {
        fail(problem, "larger than the limit of 4 GiB");
        return FEED_TOO_LARGE;
    } else if (result == CURLE_UNSUPPORTED_PROTOCOL) {
        fail(problem, "redirected to an address that is not http(s), or from https to http");
    } else if (result != CURLE_OK) {
        fail(problem, "the download failed: %s", curl_easy_strerror(result));
    } else if (status == 200 || (status == 304 && transfer->request.conditions.length)) {
        return FEED_OK;
    } else {
        fail(problem, "the server answered with HTTP status %ld", status);
    }
    return FEED_BROKEN;
}

static CURLcode run_attempt(struct transfer *transfer) {
    transfer->write_error = 0;
    transfer->file = open(transfer->request.path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (transfer->file < 0) {
        transfer->write_error = errno;
        return CURLE_WRITE_ERROR;
    }
    CURLcode result = CURLE_WRITE_ERROR;
    if (ftruncate(transfer->file, (off_t)transfer->request.offset) == 0) {
        result = request_and_follow(transfer);
    } else {
        transfer->write_error = errno;
    }
    if (close(transfer->file) != 0) {
        transfer->write_error = errno;
    }
    return result;
}

static CURLcode run_attempts(struct transfer *transfer) {
    for (int attempt = 1;; attempt++) {
        CURLcode result = run_attempt(transfer);
        if (transfer->reply->status == 406 && !transfer->request.wants_taxii) {
            transfer->request.wants_taxii = true;
            result = run_attempt(transfer);
        }
        long long wait = seconds_to_wait(transfer, result, attempt);
        if (wait < 0) {
            return result;
        }
        sleep((unsigned)wait);
    }
}

// Before version 7.84, libcurl cannot do this on two threads at once.
static void start_curl(void) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

enum feed_status http_get(const struct http_request *request, struct http_reply *reply,
                          struct problem *problem) {
    const char *header = request->header;
    *reply = (struct http_reply){0};
    if (!is_https(request->address) && !is_http(request->address)) {
        fail(problem, "only http and https addresses can be fetched");
        return FEED_REFUSED;
    }
    if (header && (!strchr(header, ':') || strcspn(header, ": ") != strcspn(header, ":"))) {
        fail(problem, "a header must be written as Name: value");
        return FEED_REFUSED;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_curl);
    struct transfer transfer = {*request, reply, .curl = curl_easy_init(),
                                .progress.name = request->progress_name};
    if (!transfer.curl) {
        fail_memory(problem);
        return FEED_REFUSED;
    }
    set_options(&transfer);
    enum feed_status status = outcome_of(&transfer, run_attempts(&transfer), problem);
    curl_easy_cleanup(transfer.curl);
    buffer_free(&transfer.location);
    return status;
}
