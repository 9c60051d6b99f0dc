#include "server/lookup/v5.h"

#include "native/text/json.h"
#include "native/text/text.h"

struct threat_url {
    struct span url;
    size_t type_count;
    enum threat_type types[THREAT_TYPE_COUNT];
};

struct response {
    size_t threat_count;
    struct threat_url threats[V5_MAX_URLS];
    bool is_in_doubt;
};

static void note_threat(void *context, const struct threat *threat) {
    struct threat_url *found = context;
    found->url = threat->url;
    found->types[found->type_count++] = threat->type;
}

static void write_threat_url(struct json *json, const struct threat_url *threat) {
    json_open_object(json, NULL);
    json_text(json, "url", threat->url);
    json_open_array(json, "threatTypes");
    for (size_t i = 0; i < threat->type_count; i++) {
        json_string(json, NULL, threat_type_name(threat->types[i]));
    }
    json_close_array(json);
    json_close_object(json);
}

static void append_json(struct buffer *out, const struct response *response) {
    struct json json = json_begin(out);
    json_open_object(&json, NULL);
    if (response->threat_count) {
        json_open_array(&json, "threats");
        for (size_t i = 0; i < response->threat_count; i++) {
            write_threat_url(&json, &response->threats[i]);
        }
        json_close_array(&json);
    }
    json_string(&json, "cacheDuration", response->is_in_doubt ? NO_CACHE_DURATION : CACHE_DURATION);
    json_close_object(&json);
    json_end(&json);
}

// The numbers of Google's safebrowsing.proto.
enum {
    WIRE_NUMBER = 0,
    WIRE_BYTES = 2,
    RESPONSE_THREATS = 1,
    RESPONSE_CACHE_DURATION = 2,
    THREAT_URL_URL = 1,
    THREAT_URL_TYPES = 2,
    DURATION_SECONDS = 1,
    V5_MALWARE = 1,
    V5_SOCIAL_ENGINEERING = 2,
};

static void append_varint(struct buffer *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        buffer_append_byte(out, (char)(number | 0x80));
    }
    buffer_append_byte(out, (char)number);
}

static void append_tag(struct buffer *out, unsigned field, unsigned wire_type) {
    append_varint(out, field << 3 | wire_type);
}

// Frees `contents`.
static void append_field(struct buffer *out, unsigned field, struct buffer *contents) {
    append_tag(out, field, WIRE_BYTES);
    append_varint(out, contents->length);
    buffer_append_span(out, buffer_span(contents));
    out->failed |= contents->failed;
    buffer_free(contents);
}

static void append_threat_url(struct buffer *out, const struct threat_url *threat) {
    struct buffer url = {0};
    // A reader refuses the whole message for one string that is not UTF-8.
    if (text_is_utf8(threat->url)) {
        buffer_append_span(&url, threat->url);
    } else {
        text_append_printable(&url, threat->url);
    }
    struct buffer types = {0};
    for (size_t i = 0; i < threat->type_count; i++) {
        append_varint(&types,
                      threat->types[i] == THREAT_MALWARE ? V5_MALWARE : V5_SOCIAL_ENGINEERING);
    }
    struct buffer message = {0};
    append_field(&message, THREAT_URL_URL, &url);
    append_field(&message, THREAT_URL_TYPES, &types);
    append_field(out, RESPONSE_THREATS, &message);
}

static void append_protobuf(struct buffer *out, const struct response *response) {
    for (size_t i = 0; i < response->threat_count; i++) {
        append_threat_url(out, &response->threats[i]);
    }
    struct buffer duration = {0};
    if (!response->is_in_doubt) {
        append_tag(&duration, DURATION_SECONDS, WIRE_NUMBER);
        append_varint(&duration, CACHE_SECONDS);
    }
    append_field(out, RESPONSE_CACHE_DURATION, &duration);
}

void v5_answer_append(struct buffer *out, struct search *search) {
    struct response response = {0};
    for (size_t position = 0; position < search->query->url_count; position++) {
        struct threat_url found = {0};
        search_url(search, position, note_threat, &found);
        if (found.type_count) {
            response.threats[response.threat_count++] = found;
        }
    }
    response.is_in_doubt = search->remarks[REMARK_UNCONFIRMED].length > 0;
    if (search->query->wants_json) {
        append_json(out, &response);
    } else {
        append_protobuf(out, &response);
    }
}
