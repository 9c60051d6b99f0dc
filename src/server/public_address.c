#include "server/public_address.h"

#include "core/base/bytes.h"

#include <curl/curl.h>
#include <stdio.h>

static bool has_part(CURLU *url, CURLUPart part) {
    char *text = NULL;
    bool is_there = curl_url_get(url, part, &text, 0) == CURLUE_OK;
    curl_free(text);
    return is_there;
}

static bool is_plain_web_address(const char *text) {
    struct span whole = span_of(text);
    CURLU *url = curl_url();
    bool is_plain = (span_starts_with_any_case(whole, SPAN("https://")) ||
                     span_starts_with_any_case(whole, SPAN("http://"))) &&
                    !strpbrk(text, "# ") && url &&
                    curl_url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK &&
                    !has_part(url, CURLUPART_USER);
    curl_url_cleanup(url);
    return is_plain;
}

bool public_address_parse(struct public_address *address, const char *url,
                          struct problem *problem) {
    if (!is_plain_web_address(url)) {
        return fail(problem,
                    "--url is an address such as https://lists.example/main/, with no user name "
                    "and no #; \"%s\" is not",
                    url);
    }
    int path_end = (int)strcspn(url, "?");
    int length = snprintf(address->text, sizeof address->text, "%.*s%s%s", path_end, url,
                          url[path_end - 1] == '/' ? "" : "/", url + path_end);
    return length < (int)sizeof address->text ||
           fail(problem, "--url has at most %zu bytes", sizeof address->text - 1);
}
