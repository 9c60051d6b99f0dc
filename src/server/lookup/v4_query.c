#include "server/lookup/v4.h"

#include <yajl/yajl_parse.h>

enum {
    MAX_DEPTH = 16
};

// The API has these too. They are taken, and match nothing.
static const char *const types_never_listed[] = {
    "ACCURACY_TIPS",
    "API_ABUSE",
    "APK_MALWARE_OFFLINE",
    "CLIENT_INCIDENT",
    "CLIENT_INCIDENT_WHITELIST",
    "CSD_DOWNLOAD_WHITELIST",
    "CSD_WHITELIST",
    "HIGH_CONFIDENCE_ALLOWLIST",
    "SOCIAL_ENGINEERING_INTERNAL",
    "SOCIAL_ENGINEERING_LOWER_PRECISION",
    "SUBRESOURCE_FILTER",
    "SUSPICIOUS",
    "TRICK_TO_BILL",
    NULL,
};

static const char *const platforms[] = {
    "ANY_PLATFORM", "ALL_PLATFORMS", "WINDOWS",
    "LINUX",        "ANDROID",       "OSX",
    "IOS",          "CHROME",        "PLATFORM_TYPE_UNSPECIFIED",
    NULL,
};

enum json_type {
    JSON_ANY,
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_STRING,
    JSON_NULL,
    JSON_NUMBER_OR_BOOLEAN,
};

// Where a value stands in the request.
enum request_part {
    IGNORED,
    OUTSIDE,
    REQUEST,
    THREAT_INFO,
    THREAT_TYPES,
    THREAT_TYPE,
    PLATFORMS,
    PLATFORM,
    ENTRIES,
    ENTRY,
    ENTRY_URL,
    ENTRY_OTHER,
    PART_COUNT,
};

// A value takes the first part that fits its parent and key. Protocol buffers' JSON, which Google
// reads, has two spellings of each key.
static const struct {
    enum request_part parent;
    enum json_type type;
    const char *key, *proto_key; // NULL fits any
    const char *rule;
} schema[PART_COUNT] = {
    [REQUEST] = {OUTSIDE, JSON_OBJECT, NULL, NULL, "the request must be a JSON object"},
    [THREAT_INFO] = {REQUEST, JSON_OBJECT, "threatInfo", "threat_info",
                     "threatInfo must be an object"},
    [THREAT_TYPES] = {THREAT_INFO, JSON_ARRAY, "threatTypes", "threat_types",
                      "threatTypes must be an array"},
    [THREAT_TYPE] = {THREAT_TYPES, JSON_STRING, NULL, NULL,
                     "threatTypes may hold MALWARE, SOCIAL_ENGINEERING, UNWANTED_SOFTWARE, "
                     "POTENTIALLY_HARMFUL_APPLICATION and MALICIOUS_BINARY"},
    [PLATFORMS] = {THREAT_INFO, JSON_ARRAY, "platformTypes", "platform_types",
                   "platformTypes must be an array"},
    [PLATFORM] = {PLATFORMS, JSON_STRING, NULL, NULL,
                  "platformTypes may hold ANY_PLATFORM, ALL_PLATFORMS, WINDOWS, LINUX, ANDROID, "
                  "OSX, IOS and CHROME"},
    [ENTRIES] = {THREAT_INFO, JSON_ARRAY, "threatEntries", "threat_entries",
                 "threatInfo.threatEntries must be an array of {\"url\": ...}"},
    [ENTRY] = {ENTRIES, JSON_OBJECT, NULL, NULL, "each of threatEntries must be {\"url\": ...}"},
    [ENTRY_URL] = {ENTRY, JSON_ANY, "url", "url", NULL},
    [ENTRY_OTHER] = {ENTRY, JSON_NULL, NULL, NULL,
                     "each of threatEntries may hold only \"url\": hashes are not looked up"},
};

struct parser {
    struct query *query;
    struct problem *problem;
    enum request_part open[MAX_DEPTH + 1]; // the objects and arrays around the next value
    size_t depth;
    enum request_part next;
    bool has_entries, has_threat_types;
};

static enum request_part part_in(enum request_part parent, struct span key) {
    for (enum request_part part = REQUEST; part < PART_COUNT; part++) {
        if (schema[part].parent == parent &&
            (!schema[part].key || span_equals(key, span_of(schema[part].key)) ||
             span_equals(key, span_of(schema[part].proto_key)))) {
            return part;
        }
    }
    return IGNORED;
}

static bool break_rule(struct parser *parser, enum request_part part) {
    return fail(parser->problem, "%s", schema[part].rule);
}

// The one of `names` that `name` spells, or NULL.
static const char *find_name(const char *const *names, struct span name) {
    while (*names && !span_equals(name, span_of(*names))) {
        names++;
    }
    return *names;
}

static bool take_threat_type(struct parser *parser, struct span name) {
    parser->has_threat_types = true;
    if (span_equals(name, SPAN("THREAT_TYPE_UNSPECIFIED"))) {
        parser->query->threat_types = ALL_THREAT_TYPES;
        return true;
    }
    for (enum threat_type type = 0; type < THREAT_TYPE_COUNT; type++) {
        if (span_equals(name, span_of(threat_type_name(type)))) {
            parser->query->threat_types |= 1U << type;
            return true;
        }
    }
    return find_name(types_never_listed, name) || break_rule(parser, THREAT_TYPE);
}

static bool take_platform(struct parser *parser, struct span name) {
    const char *platform = find_name(platforms, name);
    if (!platform) {
        return break_rule(parser, PLATFORM);
    }
    if (!parser->query->platform) {
        parser->query->platform = platform;
    }
    return true;
}

static bool take_entry(struct parser *parser) {
    return query_add_position(parser->query, QUERY_MAX_URLS, parser->problem);
}

static bool take_url(struct parser *parser, struct span url) {
    if (query_url(parser->query, parser->query->url_count - 1).length) {
        return fail(parser->problem, "one of threatEntries holds \"url\" twice");
    }
    return query_set_last_url(parser->query, url, parser->problem);
}

// `text` is empty unless the value is a string.
static bool take_value(struct parser *parser, enum json_type type, struct span text) {
    enum request_part part = parser->next;
    if (type == JSON_NULL) { // it stands for a field left out, and keeps an entry's position
        return part != ENTRY || take_entry(parser);
    }
    if (schema[part].type != JSON_ANY && schema[part].type != type) {
        return break_rule(parser, part);
    }
    switch (part) {
    case THREAT_TYPE:
        return take_threat_type(parser, text);
    case PLATFORM:
        return take_platform(parser, text);
    case ENTRIES:
        parser->has_entries = true;
        return true;
    case ENTRY:
        return take_entry(parser);
    case ENTRY_URL:
        return take_url(parser, text);
    default:
        return true;
    }
}

static int on_key(void *context, const unsigned char *key, size_t length) {
    struct parser *parser = context;
    parser->next = part_in(parser->open[parser->depth], (struct span){(const char *)key, length});
    return true;
}

// An array's items have no key.
static int expect_item(struct parser *parser) {
    parser->next = part_in(parser->open[parser->depth], SPAN(""));
    return true;
}

static int enter(struct parser *parser, enum json_type type) {
    if (parser->depth == MAX_DEPTH) {
        return fail(parser->problem, "the JSON nests deeper than %d levels", MAX_DEPTH);
    }
    parser->open[++parser->depth] = parser->next;
    return take_value(parser, type, SPAN("")) && expect_item(parser);
}

static int on_object(void *context) {
    return enter(context, JSON_OBJECT);
}

static int on_array(void *context) {
    return enter(context, JSON_ARRAY);
}

static int on_end(void *context) {
    struct parser *parser = context;
    parser->depth--;
    return expect_item(parser);
}

static int on_string(void *context, const unsigned char *text, size_t length) {
    return take_value(context, JSON_STRING, (struct span){(const char *)text, length});
}

static int on_null(void *context) {
    return take_value(context, JSON_NULL, SPAN(""));
}

static int on_boolean(void *context, int value) {
    (void)value;
    return take_value(context, JSON_NUMBER_OR_BOOLEAN, SPAN(""));
}

static int on_number(void *context, const char *digits, size_t length) {
    (void)digits, (void)length;
    return take_value(context, JSON_NUMBER_OR_BOOLEAN, SPAN(""));
}

// Whether the text starts with \uD800 to \uDBFF, or for `trailing` with \uDC00 to \uDFFF.
static bool starts_with_surrogate(struct span text, bool trailing) {
    return text.length >= 6 && text.data[0] == '\\' && text.data[1] == 'u' &&
           ascii_lower(text.data[2]) == 'd' && ascii_hex_value(text.data[3]) >= 8 &&
           (ascii_hex_value(text.data[3]) >= 12) == trailing &&
           ascii_hex_value(text.data[4]) >= 0 && ascii_hex_value(text.data[5]) >= 0;
}

// yajl turns half a surrogate pair into "?" and swallows the next character, which would move
// "http://good.example\ud800@bad.example/" to another host. Browsers read it as U+FFFD.
static void replace_lone_surrogates(struct buffer *json) {
    struct span text = buffer_span(json);
    for (size_t at = 0; at < text.length;) {
        at += span_find(span_from(text, at), '\\');
        struct span escape = span_from(text, at);
        bool leading = starts_with_surrogate(escape, false);
        if (leading && starts_with_surrogate(span_from(escape, 6), true)) {
            at += 12;
            continue;
        }
        if (leading || starts_with_surrogate(escape, true)) {
            memcpy(json->data + at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
        }
        at += 2;
    }
}

static bool parse_json(struct parser *parser, struct span json) {
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    yajl_handle yajl = yajl_alloc(&callbacks, NULL, parser);
    // One URL that is not UTF-8 must not fail the others.
    yajl_config(yajl, yajl_dont_validate_strings, 1);
    yajl_status status = yajl_parse(yajl, (const unsigned char *)json.data, json.length);
    size_t position = yajl_get_bytes_consumed(yajl);
    if (status == yajl_status_ok) {
        status = yajl_complete_parse(yajl);
    }
    yajl_free(yajl);
    if (status == yajl_status_error) {
        fail(parser->problem, "the request is not valid JSON at byte %zu", position);
    }
    return status == yajl_status_ok;
}

bool v4_query_parse(struct query *query, struct buffer *body, struct problem *problem) {
    struct parser parser = {query, problem, .open = {OUTSIDE}, .next = REQUEST};
    replace_lone_surrogates(body);
    if (!parse_json(&parser, buffer_span(body))) {
        return false;
    }
    if (!parser.has_threat_types) {
        query->threat_types = ALL_THREAT_TYPES;
    }
    if (!query->platform) {
        query->platform = platforms[0];
    }
    return parser.has_entries || break_rule(&parser, ENTRIES);
}
