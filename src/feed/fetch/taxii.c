#include "feed/fetch/taxii.h"

#include "core/base/buffer.h"
#include "native/system/clock.h"
#include "native/text/text.h"

#include <stdio.h>
#include <yajl/yajl_parse.h>

enum {
    MAX_PAGES = 10000,
    MAX_MINUTES = 15,
    MAX_DEPTH = 64,
};

// What stands at the top of a page: {"more": true, "next": "…", "objects": […]}.
struct envelope {
    int depth;
    bool is_at_more, is_at_next;
    bool has_more;
    struct buffer next;
};

static int on_open(void *context) {
    struct envelope *envelope = context;
    envelope->is_at_more = envelope->is_at_next = false;
    return ++envelope->depth <= MAX_DEPTH;
}

static int on_array(void *context) {
    const struct envelope *envelope = context;
    return envelope->depth > 0 && on_open(context);
}

static int on_close(void *context) {
    ((struct envelope *)context)->depth--;
    return true;
}

// Stops at a key that no envelope has, so that other JSON is not parsed twice.
static int on_key(void *context, const unsigned char *text, size_t length) {
    struct envelope *envelope = context;
    struct span key = {(const char *)text, length};
    if (envelope->depth > 1) {
        return true;
    }
    envelope->is_at_more = span_equals(key, SPAN("more"));
    envelope->is_at_next = span_equals(key, SPAN("next"));
    return envelope->is_at_more || envelope->is_at_next || span_equals(key, SPAN("objects")) ||
           span_starts_with(key, SPAN("x_"));
}

static int on_boolean(void *context, int value) {
    struct envelope *envelope = context;
    envelope->has_more |= envelope->is_at_more && value;
    return true;
}

static int on_number(void *context, const char *text, size_t length) {
    struct envelope *envelope = context;
    if (envelope->is_at_next) {
        buffer_append(&envelope->next, text, length);
    }
    return true;
}

static int on_string(void *context, const unsigned char *text, size_t length) {
    return on_number(context, (const char *)text, length);
}

// Damaged JSON is left for the feed's reader to report.
static struct envelope envelope_of(const struct http_request *page) {
    static const yajl_callbacks callbacks = {
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_open,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    struct envelope envelope = {0};
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &envelope);
    FILE *file = fopen(page->path, "rbe");
    if (parser && file && fseeko(file, (off_t)page->offset, SEEK_SET) == 0) {
        yajl_config(parser, yajl_dont_validate_strings, 1);
        unsigned char block[64 * 1024];
        size_t length;
        do {
            length = fread(block, 1, sizeof block, file);
        } while (length && yajl_parse(parser, block, length) == yajl_status_ok);
    }
    if (file) {
        fclose(file);
    }
    if (parser) {
        yajl_free(parser);
    }
    return envelope;
}

// Appends `address` with the parameter that `name` starts, as in "next=", set to `value`.
static void append_address(struct buffer *out, struct span address, struct span name,
                           struct span value) {
    struct span query = span_take(&address, '#');
    buffer_append_span(out, span_take(&query, '?'));
    buffer_append_byte(out, '?');
    while (query.length) {
        struct span parameter = span_take(&query, '&');
        if (!span_starts_with(parameter, name)) {
            buffer_append_span(out, parameter);
            buffer_append_byte(out, '&');
        }
    }
    buffer_append_span(out, name);
    for (size_t i = 0; i < value.length; i++) {
        char c = value.data[i];
        if (ascii_is_letter(c) || ascii_is_digit(c) || c == '-' || c == '.' || c == '_') {
            buffer_append_byte(out, c);
        } else {
            text_append_format(out, "%%%02X", (uint8_t)c);
        }
    }
    buffer_append_byte(out, '\0');
}

// Whether there is a page after `page`. `next` receives its address, if the server tells that.
static bool find_next(const char *first_address, const struct http_request *page,
                      const struct http_reply *reply, struct buffer *next) {
    struct envelope envelope = envelope_of(page);
    if (envelope.next.length) {
        append_address(next, span_of(first_address), SPAN("next="), buffer_span(&envelope.next));
    } else if (reply->taxii_last_added[0]) {
        append_address(next, span_of(first_address), SPAN("added_after="),
                       span_of(reply->taxii_last_added));
    }
    buffer_free(&envelope.next);
    return envelope.has_more;
}

enum feed_status taxii_follow_pages(const struct http_request *request, struct http_reply *reply,
                                    struct problem *problem) {
    int64_t deadline = clock_steady() + (int64_t)MAX_MINUTES * 60 * 1000;
    struct http_request page = *request;
    page.conditions = SPAN("");
    page.wants_taxii = true;
    struct buffer address = {0}, next = {0};
    enum feed_status status = FEED_OK;
    int count = 1;
    for (; status == FEED_OK && find_next(request->address, &page, reply, &next); count++) {
        if (!next.length || next.failed || span_equals(buffer_span(&next), buffer_span(&address))) {
            fail(problem, "the TAXII server has more pages, but does not tell how to get the next");
            status = FEED_BROKEN;
        } else if (count == MAX_PAGES || clock_steady() > deadline) {
            fail(problem, "the TAXII collection takes over %d pages or %d minutes", MAX_PAGES,
                 MAX_MINUTES);
            status = FEED_TOO_LARGE;
        } else {
            buffer_free(&address);
            address = next;
            next = (struct buffer){0};
            page.address = address.data;
            page.offset += reply->size;
            status = http_get(&page, reply, problem);
        }
    }
    if (count > 1) {
        // What identifies one page says nothing of the others.
        reply->etag[0] = reply->last_modified[0] = '\0';
        reply->size += page.offset;
    }
    buffer_free(&address);
    buffer_free(&next);
    return status;
}
