#include "server/lookup/v4.h"

#include "native/text/json.h"
#include "native/text/text.h"

#include <sodium.h>

struct matches {
    struct json json;
    const char *platform;
    bool is_begun;
    struct buffer base64;
};

static void write_base64(struct matches *matches, const char *key, struct span bytes) {
    size_t size = sodium_base64_ENCODED_LEN(bytes.length, sodium_base64_VARIANT_ORIGINAL);
    char *text = buffer_reserve(&matches->base64, size);
    if (!text) {
        matches->json.out->failed = true;
        return;
    }
    json_string(&matches->json, key,
                sodium_bin2base64(text, size, (const uint8_t *)bytes.data, bytes.length,
                                  sodium_base64_VARIANT_ORIGINAL));
}

static void write_pair(struct matches *matches, const char *key, struct span value) {
    json_open_object(&matches->json, NULL);
    write_base64(matches, "key", span_of(key));
    write_base64(matches, "value", value);
    json_close_object(&matches->json);
}

static void write_listing(struct matches *matches, const struct finding *finding) {
    write_pair(matches, "category", span_of(category_name(finding->category)));
    write_pair(matches, "entry", finding->entry);
    write_pair(matches, "since", span_of(text_of_date(finding->since).text));
    for (size_t i = 0; i < finding->feed_count; i++) {
        write_pair(matches, "feed", finding->feeds[i]);
    }
    if (finding->is_widened) {
        write_pair(matches, "widened", SPAN("true"));
    }
    if (finding->target.length) {
        write_pair(matches, "target", finding->target);
    }
}

static void write_metadata(struct matches *matches, const struct finding *finding) {
    json_open_object(&matches->json, "threatEntryMetadata");
    json_open_array(&matches->json, "entries");
    write_pair(matches, "verdict", span_of(verdict_name(finding->verdict)));
    if (finding->verdict == VERDICT_LISTED) {
        write_listing(matches, finding);
    }
    json_close_array(&matches->json);
    json_close_object(&matches->json);
}

static void write_match(void *context, const struct threat *threat) {
    struct matches *matches = context;
    struct json *json = &matches->json;
    // Many clients take any body but {} for a match.
    if (!matches->is_begun) {
        matches->is_begun = true;
        json_open_array(json, "matches");
    }
    json_open_object(json, NULL);
    json_string(json, "threatType", threat_type_name(threat->type));
    json_string(json, "platformType", matches->platform);
    json_string(json, "threatEntryType", "URL");
    bool is_sure = threat->finding->verdict == VERDICT_LISTED;
    json_string(json, "cacheDuration", is_sure ? CACHE_DURATION : NO_CACHE_DURATION);
    json_open_object(json, "threat");
    json_text(json, "url", threat->url);
    json_close_object(json);
    write_metadata(matches, threat->finding);
    json_close_object(json);
}

void v4_answer_append(struct buffer *out, struct search *search) {
    struct matches matches = {json_begin(out), .platform = search->query->platform};
    json_open_object(&matches.json, NULL);
    for (size_t position = 0; position < search->query->url_count; position++) {
        search_url(search, position, write_match, &matches);
    }
    if (matches.is_begun) {
        json_close_array(&matches.json);
    }
    json_close_object(&matches.json);
    json_end(&matches.json);
    buffer_free(&matches.base64);
}
