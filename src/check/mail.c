#include "check/mail.h"

#include <gmime/gmime.h>

// A message starts with one of these, and a log does not.
static const char *const first_headers[] = {"return-path:",  "received:",
                                            "delivered-to:", "from:",
                                            "to:",           "cc:",
                                            "subject:",      "date:",
                                            "message-id:",   "mime-version:",
                                            "content-",      "reply-to:",
                                            "sender:",       "authentication-results:",
                                            "received-spf:", "dkim-signature:",
                                            "arc-",          "x-"};

static bool is_header(struct span line) {
    return span_find(line, ':') < span_find(line, ' ');
}

static bool is_first_header(struct span line) {
    for (size_t i = 0; is_header(line) && i < COUNT_OF(first_headers); i++) {
        if (span_starts_with_any_case(line, span_of(first_headers[i]))) {
            return true;
        }
    }
    return false;
}

// "From sender Mon Jan  4 10:00:00 2027". A sentence that starts alike has no time in it.
bool mail_is_envelope(struct span line) {
    if (!span_starts_with(line, SPAN("From "))) {
        return false;
    }
    for (size_t i = 1; i + 1 < line.length; i++) {
        if (line.data[i] == ':' && ascii_is_digit(line.data[i - 1]) &&
            ascii_is_digit(line.data[i + 1])) {
            return true;
        }
    }
    return false;
}

static bool has_extension(const char *name, struct span extension) {
    const char *dot = strrchr(name, '.');
    return dot && span_equals_any_case(span_of(dot), extension);
}

enum mail_kind mail_kind_of(const char *name, struct span first_line) {
    if (mail_is_envelope(first_line) || has_extension(name, SPAN(".mbox"))) {
        return MAIL_MBOX;
    }
    return is_first_header(first_line) || has_extension(name, SPAN(".eml")) ? MAIL_MESSAGE
                                                                            : MAIL_NONE;
}

struct decoding {
    mail_visitor visit;
    void *context;
};

static void visit_string(const struct decoding *decoding, const char *text) {
    if (text) {
        decoding->visit(decoding->context, span_of(text));
    }
}

static void visit_headers(const struct decoding *decoding, GMimeObject *object) {
    GMimeHeaderList *headers = g_mime_object_get_header_list(object);
    for (int i = 0; i < g_mime_header_list_get_count(headers); i++) {
        GMimeHeader *header = g_mime_header_list_get_header_at(headers, i);
        char *line = g_strconcat(g_mime_header_get_name(header), ": ",
                                 g_mime_header_get_value(header), NULL);
        visit_string(decoding, line);
        g_free(line);
    }
}

// An attachment of any type may hold a link in plain text.
static void visit_contents(const struct decoding *decoding, GMimePart *part) {
    GMimeDataWrapper *contents = g_mime_part_get_content(part);
    if (!contents) {
        return;
    }
    GMimeStream *memory = g_mime_stream_mem_new();
    GMimeStream *stream = g_mime_stream_filter_new(memory);
    const char *charset = g_mime_object_get_content_type_parameter(GMIME_OBJECT(part), "charset");
    GMimeFilter *to_utf8 = charset ? g_mime_filter_charset_new(charset, "utf-8") : NULL;
    if (to_utf8) {
        g_mime_stream_filter_add(GMIME_STREAM_FILTER(stream), to_utf8);
        g_object_unref(to_utf8);
    }
    g_mime_data_wrapper_write_to_stream(contents, stream);
    g_mime_stream_flush(stream);
    const GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(memory));
    decoding->visit(decoding->context, (struct span){(const char *)bytes->data, bytes->len});
    g_object_unref(stream);
    g_object_unref(memory);
}

// GMime bounds the depth.
static void visit_object(const struct decoding *decoding, GMimeObject *object) {
    if (!object) {
        return;
    }
    visit_headers(decoding, object);
    if (GMIME_IS_MESSAGE(object)) {
        visit_object(decoding, g_mime_message_get_mime_part(GMIME_MESSAGE(object)));
    } else if (GMIME_IS_MESSAGE_PART(object)) {
        visit_object(decoding,
                     GMIME_OBJECT(g_mime_message_part_get_message(GMIME_MESSAGE_PART(object))));
    } else if (GMIME_IS_MULTIPART(object)) {
        GMimeMultipart *parts = GMIME_MULTIPART(object);
        visit_string(decoding, g_mime_multipart_get_prologue(parts));
        for (int i = 0; i < g_mime_multipart_get_count(parts); i++) {
            visit_object(decoding, g_mime_multipart_get_part(parts, i));
        }
        visit_string(decoding, g_mime_multipart_get_epilogue(parts));
    } else if (GMIME_IS_PART(object)) {
        visit_contents(decoding, GMIME_PART(object));
    }
}

// GMime drops a line among the headers that is none, and a link in it would go unseen.
static void visit_stray_lines(const struct decoding *decoding, struct span message) {
    bool is_stray = false;
    for (struct span line; (line = span_take(&message, '\n')).length;) {
        bool is_continuation = is_one_of(line.data[0], " \t");
        is_stray = is_continuation ? is_stray : !is_header(line);
        if (is_stray) {
            decoding->visit(decoding->context, line);
        }
    }
}

bool mail_decode(struct span message, mail_visitor visit, void *context) {
    static bool is_started;
    if (!is_started) {
        g_mime_init();
        is_started = true;
    }
    GMimeStream *stream = g_mime_stream_mem_new_with_buffer(message.data, message.length);
    GMimeParser *parser = g_mime_parser_new_with_stream(stream);
    GMimeMessage *parsed = g_mime_parser_construct_message(parser, NULL);
    bool is_message = parsed != NULL;
    if (is_message) {
        const struct decoding decoding = {visit, context};
        visit_stray_lines(&decoding, message);
        visit_object(&decoding, GMIME_OBJECT(parsed));
    }
    g_clear_object(&parsed);
    g_object_unref(parser);
    g_object_unref(stream);
    return is_message;
}
