#include "page/page.h"

#include "native/system/embed.h"
#include "native/text/text.h"
#include "page/html.h"

#include <inttypes.h>
#include <sodium.h>

EMBED(page_template, "src/page/page.html");
EMBED(page_style, "src/page/page.css");
EMBED(page_script, "wasm/generated/page.js");

// What tells this page from an operator's own. The extension looks for it too.
#define MARK "<meta name=\"urlsieve-list\""

// Far more than this page needs.
enum {
    PAGE_MAX_BYTES = 4 * 1024 * 1024
};

static void append_name(struct buffer *out, const struct page *page) {
    html_append_text(out, span_of(page->manifest->name));
}

static void append_key(struct buffer *out, const struct page *page) {
    buffer_append_span(out, span_of(public_key_text(page->key).text));
}

static void append_size(struct buffer *out, const struct page *page) {
    uint64_t entries = page->manifest->entries;
    uint64_t unit = 1;
    while (entries / unit >= 1000) {
        unit *= 1000;
    }
    text_append_format(out, "%" PRIu64, entries / unit);
    for (unit /= 1000; unit; unit /= 1000) {
        text_append_format(out, ",%03" PRIu64, entries / unit % 1000);
    }
    text_append_format(out, " dangerous %s", entries == 1 ? "site or page" : "sites and pages");
}

static void append_built_at(struct buffer *out, const struct page *page) {
    buffer_append_span(out, span_of(text_of_time(page->manifest->built_at).text));
}

static void append_built_on(struct buffer *out, const struct page *page) {
    buffer_append_span(out, span_of(text_of_date(page->manifest->built_at / 1000).text));
}

static void append_stale_at(struct buffer *out, const struct page *page) {
    buffer_append_span(out, span_of(text_of_time(page->manifest->stale_at).text));
}

static void append_contact(struct buffer *out, const struct page *page) {
    html_append_address(out, span_of(page->manifest->contact));
}

static void append_extension_link(struct buffer *out, const struct page *page) {
    if (html_is_web_address(span_of(page->extension_url))) {
        buffer_append_span(out, SPAN("<a class=\"button\" id=\"get-extension\" href=\""));
        html_append_text(out, span_of(page->extension_url));
        buffer_append_span(out, SPAN("\" target=\"_blank\">Get the extension</a>"));
    }
}

// One publisher's feeds share a credit.
static bool has_new_credit(const struct manifest *manifest, size_t feed) {
    const char *credit = manifest->feeds[feed].credit;
    for (size_t earlier = 0; earlier < feed; earlier++) {
        if (strcmp(manifest->feeds[earlier].credit, credit) == 0) {
            return false;
        }
    }
    return credit[0] != '\0';
}

static void append_credits(struct buffer *out, const struct page *page) {
    for (size_t feed = 0; feed < page->manifest->feed_count; feed++) {
        if (has_new_credit(page->manifest, feed)) {
            buffer_append_span(out, SPAN("<li dir=\"auto\">"));
            html_append_text(out, span_of(page->manifest->feeds[feed].credit));
            buffer_append_span(out, SPAN("</li>"));
        }
    }
}

// How a content security policy names the one style or script that it allows.
static void append_hash(struct buffer *out, const char *code) {
    struct file_ref ref = file_ref_of(span_of(code));
    char base64[sodium_base64_ENCODED_LEN(SHA256_BYTES, sodium_base64_VARIANT_ORIGINAL)];
    sodium_bin2base64(base64, sizeof base64, ref.sha256, SHA256_BYTES,
                      sodium_base64_VARIANT_ORIGINAL);
    text_append_format(out, "'sha256-%s'", base64);
}

static void append_allowed_code(struct buffer *out, const struct page *page) {
    (void)page;
    buffer_append_span(out, SPAN("style-src "));
    append_hash(out, page_style);
    buffer_append_span(out, SPAN("; script-src 'wasm-unsafe-eval' "));
    append_hash(out, page_script);
}

static void append_style(struct buffer *out, const struct page *page) {
    (void)page;
    text_append_format(out, "<style>%s</style>", page_style);
}

static void append_script(struct buffer *out, const struct page *page) {
    (void)page;
    text_append_format(out, "<script type=\"module\">%s</script>", page_script);
}

// The template names each between two @ signs.
static const struct {
    const char *name;
    void (*append)(struct buffer *out, const struct page *page);
} blanks[] = {
    {"name", append_name},         {"key", append_key},
    {"size", append_size},         {"built-at", append_built_at},
    {"built-on", append_built_on}, {"stale-at", append_stale_at},
    {"contact", append_contact},   {"extension-link", append_extension_link},
    {"credits", append_credits},   {"allowed-code", append_allowed_code},
    {"style", append_style},       {"script", append_script},
};

static void fill_template(struct buffer *out, const struct page *page) {
    for (struct span rest = span_of(page_template); rest.length;) {
        buffer_append_span(out, span_take(&rest, '@'));
        struct span name = span_take(&rest, '@');
        for (size_t i = 0; i < COUNT_OF(blanks); i++) {
            if (span_equals(name, span_of(blanks[i].name))) {
                blanks[i].append(out, page);
            }
        }
    }
}

static bool is_operators_own(const char *path) {
    struct buffer present = {0};
    struct problem unread;
    bool is_own = file_exists(path);
    if (is_own && file_read(path, PAGE_MAX_BYTES, &present, &unread)) {
        is_own = present.length && !memmem(present.data, present.length, MARK, strlen(MARK));
    }
    buffer_free(&present);
    return is_own;
}

bool page_write(const char *public_folder, const struct page *page, struct problem *problem) {
    struct path path = path_join(public_folder, PAGE_FILE);
    if (is_operators_own(path.text)) {
        return true;
    }
    struct buffer html = {0};
    fill_template(&html, page);
    bool ok = html.failed ? fail_memory(problem)
                          : file_replace(path.text, buffer_span(&html), 0666, false, problem);
    buffer_free(&html);
    return ok;
}
