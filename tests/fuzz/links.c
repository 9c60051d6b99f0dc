// The link finder, and the splitting of a stream into lines.
#include "core/links/links.h"
#include "check/line_splitter.h"
#include "native/text/top_level_domains.h"
#include "support.h"

struct search {
    struct span text;
    size_t link_count;
};

static bool check_link(void *context, const struct link *link) {
    struct search *search = context;
    search->link_count++;
    require(link->reading_count >= 1 && link->reading_count <= LINK_MAX_READINGS);
    for (size_t i = 0; i < link->reading_count; i++) {
        const struct link_reading *reading = &link->readings[i];
        require(reading->start < reading->end && reading->end <= search->text.length);
        require(reading->text.length && span_find(reading->text, '\n') == reading->text.length);
    }
    return true;
}

static size_t count_links(struct span text, bool wants_addresses) {
    struct link_finder finder = {top_level_domains(), .wants_addresses = wants_addresses};
    struct search search = {text, 0};
    require(links_find(&finder, text, check_link, &search));
    link_finder_free(&finder);
    return search.link_count;
}

static void append_line(void *lines, const struct stream_line *line) {
    buffer_append_span(lines, line->text);
    buffer_append_byte(lines, '\n');
}

static struct buffer lines_of(struct span text, size_t cut) {
    struct buffer lines = {0};
    struct line_splitter splitter = {append_line, &lines, .has_begun = true};
    struct problem problem;
    require(line_splitter_take(&splitter, span_first(text, cut), &problem));
    require(line_splitter_take(&splitter, span_from(text, cut), &problem));
    require(line_splitter_finish(&splitter));
    return lines;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span text = copy_of((struct span){(const char *)data, size});
    require(count_links(text, false) <= size);
    require(count_links(text, true) <= size);

    struct buffer whole = lines_of(text, 0), halves = lines_of(text, size / 2);
    require(span_equals(buffer_span(&whole), buffer_span(&halves)));
    buffer_free(&whole);
    buffer_free(&halves);
    free_copies(&text, 1);
    return 0;
}
