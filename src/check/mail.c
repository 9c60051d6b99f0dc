#include "check/mail.h"

#include "check/gmime.h"
#include "native/text/text.h"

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
    GMimeHeaderList *headers = gmime.g_mime_object_get_header_list(object);
    for (int i = 0; i < gmime.g_mime_header_list_get_count(headers); i++) {
        GMimeHeader *header = gmime.g_mime_header_list_get_header_at(headers, i);
        const char *value = gmime.g_mime_header_get_value(header);
        struct buffer line = {0};
        text_append_format(&line, "%s: %s", gmime.g_mime_header_get_name(header),
                           value ? value : "");
        decoding->visit(decoding->context,
                        line.failed && value ? span_of(value) : buffer_span(&line));
        buffer_free(&line);
    }
}

// An attachment of any type may hold a link in plain text.
static void visit_contents(const struct decoding *decoding, GMimePart *part) {
    GMimeDataWrapper *contents = gmime.g_mime_part_get_content(part);
    if (!contents) {
        return;
    }
    GMimeStream *memory = gmime.g_mime_stream_mem_new();
    GMimeStream *stream = gmime.g_mime_stream_filter_new(memory);
    const char *charset =
        gmime.g_mime_object_get_content_type_parameter((GMimeObject *)part, "charset");
    GMimeFilter *to_utf8 = charset ? gmime.g_mime_filter_charset_new(charset, "utf-8") : NULL;
    if (to_utf8) {
        gmime.g_mime_stream_filter_add((GMimeStreamFilter *)stream, to_utf8);
        gmime.g_object_unref(to_utf8);
    }
    gmime.g_mime_data_wrapper_write_to_stream(contents, stream);
    gmime.g_mime_stream_flush(stream);
    const GByteArray *bytes = gmime.g_mime_stream_mem_get_byte_array((GMimeStreamMem *)memory);
    decoding->visit(decoding->context, (struct span){(const char *)bytes->data, bytes->len});
    gmime.g_object_unref(stream);
    gmime.g_object_unref(memory);
}

static bool is_a(GMimeObject *object, GType type) {
    return gmime.g_type_check_instance_is_a((GTypeInstance *)object, type);
}

// GMime bounds the depth.
static void visit_object(const struct decoding *decoding, GMimeObject *object) {
    if (!object) {
        return;
    }
    visit_headers(decoding, object);
    if (is_a(object, gmime.g_mime_message_get_type())) {
        visit_object(decoding, gmime.g_mime_message_get_mime_part((GMimeMessage *)object));
    } else if (is_a(object, gmime.g_mime_message_part_get_type())) {
        visit_object(decoding, (GMimeObject *)(gmime.g_mime_message_part_get_message(
                                   (GMimeMessagePart *)object)));
    } else if (is_a(object, gmime.g_mime_multipart_get_type())) {
        GMimeMultipart *parts = (GMimeMultipart *)object;
        visit_string(decoding, gmime.g_mime_multipart_get_prologue(parts));
        for (int i = 0; i < gmime.g_mime_multipart_get_count(parts); i++) {
            visit_object(decoding, gmime.g_mime_multipart_get_part(parts, i));
        }
        visit_string(decoding, gmime.g_mime_multipart_get_epilogue(parts));
    } else if (is_a(object, gmime.g_mime_part_get_type())) {
        visit_contents(decoding, (GMimePart *)object);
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

bool mail_decode(struct span message, mail_visitor visit, void *context, struct problem *problem) {
    if (!gmime_load(problem)) {
        return false;
    }
    GMimeStream *stream = gmime.g_mime_stream_mem_new_with_buffer(message.data, message.length);
    GMimeParser *parser = gmime.g_mime_parser_new_with_stream(stream);
    GMimeMessage *parsed = gmime.g_mime_parser_construct_message(parser, NULL);
    bool is_message = parsed != NULL;
    if (is_message) {
        const struct decoding decoding = {visit, context};
        visit_stray_lines(&decoding, message);
        visit_object(&decoding, (GMimeObject *)parsed);
        gmime.g_object_unref(parsed);
    }
    gmime.g_object_unref(parser);
    gmime.g_object_unref(stream);
    return is_message;
}
