// Wrappers, IPFS ids, e-mail addresses and defanging. The input is tried as it is, and as the
// target of wrappers that must give it back.
#include "core/url/trail.h"

#include "core/match/entry.h"
#include "core/url/defang.h"
#include "core/url/email.h"
#include "native/text/idna.h"
#include "support.h"

static struct url_parser parser = {.to_ascii = idna_to_ascii};

// The quick tests may never turn away what the full ones would take.
static void check_quick_tests(struct span text) {
    struct url url;
    struct buffer content = {0};
    if (url_parse(&parser, text, &url) == URL_OK) {
        require(url_may_be_wrapped(&url) || !host_has_wrapper(url.host));
        require(url_may_be_ipfs(&url) ||
                !ipfs_append_content(&parser, &url, IPFS_VERSION_1, &content));
    }
    buffer_free(&content);
}

static void check_wrapped(struct span text, const char *start, char mark) {
    struct buffer wrapped = {0};
    buffer_append_span(&wrapped, span_of(start));
    for (size_t i = 0; i < text.length; i++) {
        char escape[sizeof "%00"];
        snprintf(escape, sizeof escape, "%c%02x", mark, (uint8_t)text.data[i]);
        buffer_append_span(&wrapped, span_of(escape));
    }
    struct trail trail = {.parser = &parser, .text = buffer_span(&wrapped)};
    struct url url;
    bool is_link = url_parse(&parser, text, &url) == URL_OK && url.scheme.length;
    if (is_link && url_parse(&parser, trail.text, &trail.url) == URL_OK) {
        require(trail_unwrap(&trail, TARGET_CERTAIN) && span_equals(trail.text, text));
    }
    buffer_free(&wrapped);
}

static void check_rewriting(struct span text) {
    struct buffer out = {0};
    url_append_target(&parser, text, &out);
    for (size_t i = 0; i < out.length; i++) {
        require(out.data[i] > ' ' && out.data[i] <= '~');
    }
    out.length = 0;
    require(append_without_emails(&out, text) == (out.length > 0) && out.length <= text.length);
    out.length = 0;
    require(refang(text, &out) == (out.length > 0) && out.length <= text.length);
    struct entry entry;
    if (entry_parse(&parser, text, false, &out, &entry) == ENTRY_OK) {
        require(!entry.with_address.length || span_find(entry.text, '*') < entry.text.length);
        entry_needs_address(&entry);
    }
    buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span text = copy_of((struct span){(const char *)data, size});
    check_quick_tests(text);
    check_wrapped(text, "https://a.safelinks.protection.outlook.com/?url=", '%');
    check_wrapped(text, "https://urldefense.com/v2/url?u=", '-');
    check_rewriting(text);
    free_copies(&text, 1);
    return 0;
}
