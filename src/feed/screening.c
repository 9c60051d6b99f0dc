#include "feed/screening.h"

#include "feed/fetch/location.h"
#include "feed/formats/formats.h"
#include "feed/values/indicators.h"
#include "feed/values/verdicts.h"
#include "feed/values/words.h"

enum {
    HEAD_BYTES = 4096
};

// As "whitelist.yaml", "allow.txt" and "our-allowlist-2026.csv" do, but not "white-snake.txt".
static bool names_good_sites(const struct reading *reading, const char *path) {
    struct span name = location_base_name(path), stem = span_take(&name, '.');
    bool is_allow_list = section_under(stem) == SECTION_ALLOWED;
    for (struct span rest = stem, word; (word = words_next(&rest)).length;) {
        is_allow_list |= word.length >= strlen("allowlist") && verdict_is_harmless(word);
    }
    return is_allow_list && !verdict_is_bad(stem) && reading->purpose == FOR_THREATS &&
           !reading->source->format && !reading->source->column;
}

bool screening_check_name(struct reading *reading) {
    return !names_good_sites(reading, reading->source->location) ||
           reading_fail(reading, FEED_AMBIGUOUS, 0,
                        "its name says that it holds good sites; give it with --allow, or give "
                        "--format to list what it names");
}

// What archivers and publishers pack beside the data. The links in a README are not threats.
static bool is_packaging(const char *path) {
    struct span name = location_base_name(path), stem = span_take(&name, '.');
    return !stem.length || strstr(path, "/.git/") || strncmp(path, ".git/", strlen(".git/")) == 0 ||
           words_all(stem, " readme license licence copying notice changelog thumbs mit apache ");
}

const char *screening_reason_to_skip_member(struct reading *reading, const char *path) {
    struct span text = span_of(path);
    if (span_equals(text, SPAN("[Content_Types].xml")) || span_equals(text, SPAN("mimetype")) ||
        span_starts_with(text, SPAN("xl/")) || span_starts_with(text, SPAN("docProps/"))) {
        reading_fail(reading, FEED_AMBIGUOUS, 0, "this is an office document; save it as CSV");
    }
    if (is_packaging(path)) {
        return "a hidden file, a README or a licence";
    }
    return names_good_sites(reading, path) ? "a member whose name says that it holds good sites"
                                           : NULL;
}

static struct span head_of(const struct input *input) {
    return span_first(input->text,
                      input->text.length < HEAD_BYTES ? input->text.length : HEAD_BYTES);
}

static bool is_binary(struct span head) {
    size_t controls = 0;
    for (size_t i = 0; i < head.length; i++) {
        controls += (uint8_t)head.data[i] < '\t';
    }
    return (controls > 4 && controls * 100 > head.length) || span_starts_with(head, SPAN("%PDF-"));
}

static bool is_markup(struct span head) {
    for (bool is_first = true; head.length; is_first = false) {
        struct span line = span_trim(span_take(&head, '\n'));
        struct span rest = line, tag = words_next(&rest);
        // "<https://one.example/>" is a link in brackets.
        bool is_tag = span_starts_with(line, SPAN("<")) && !span_starts_with(rest, SPAN("://")) &&
                      !span_starts_with(rest, SPAN("."));
        if (is_tag && (is_first || words_is(tag, " html doctype body "))) {
            return true;
        }
    }
    return false;
}

bool screening_check_text(const struct input *input) {
    struct reading *reading = input->reading;
    if (is_binary(head_of(input))) {
        return reading_fail(reading, FEED_BROKEN, 0,
                            "this is not text; a feed is UTF-8, or UTF-16 with a byte order mark");
    }
    // No error page defangs, but a report may be a web page.
    return !is_markup(span_trim(head_of(input))) ||
           (reading->purpose == FOR_THREATS && indicators_has_defanged(reading, input->text)) ||
           reading_fail(reading, FEED_BROKEN, 0,
                        "this is an HTML or XML page, perhaps an error page, and not a feed");
}

// The category that a comment such as "! Title: Phishing URL Blocklist" gives.
static enum category title_category(struct span head) {
    while (head.length) {
        struct span line = span_trim(span_take(&head, '\n'));
        if (line.length && line_is_comment(line) &&
            span_equals_any_case(words_next(&line), SPAN("title"))) {
            return words_category(line);
        }
    }
    return CATEGORY_OTHER;
}

enum category screening_category(const struct input *input) {
    const struct feed_source *source = input->reading->source;
    if (source->has_category) {
        return source->category;
    }
    enum category category = title_category(head_of(input));
    return category ? category : words_category(span_of(source->name));
}
