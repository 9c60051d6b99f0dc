#include "server/lookup.h"

#include "native/text/text.h"

#include <sodium.h>

// The types under which a finding is reported. One of no known kind answers to them all, so that
// no choice of types hides it.
static unsigned threat_types_of(const struct finding *finding) {
    if (finding->verdict == VERDICT_UNCONFIRMED || finding->category == CATEGORY_OTHER) {
        return ~0U;
    }
    return finding->category == CATEGORY_MALWARE
               ? 1U << THREAT_MALWARE | 1U << THREAT_MALICIOUS_BINARY
               : 1U << THREAT_SOCIAL_ENGINEERING;
}

static void append_base64(struct buffer *out, struct span bytes) {
    size_t size = sodium_base64_ENCODED_LEN(bytes.length, sodium_base64_VARIANT_ORIGINAL);
    char *end = buffer_reserve(out, size);
    if (end) {
        sodium_bin2base64(end, size, (const uint8_t *)bytes.data, bytes.length,
                          sodium_base64_VARIANT_ORIGINAL);
        out->length += size - 1;
    }
}

// `opening` is "[" for the first pair and "," for the others.
static void append_pair(struct buffer *out, char opening, const char *key, struct span value) {
    buffer_append_byte(out, opening);
    buffer_append_span(out, SPAN("{\"key\":\""));
    append_base64(out, span_of(key));
    buffer_append_span(out, SPAN("\",\"value\":\""));
    append_base64(out, value);
    buffer_append_span(out, SPAN("\"}"));
}

static void append_metadata(struct buffer *out, const struct finding *finding) {
    append_pair(out, '[', "verdict", span_of(verdict_name(finding->verdict)));
    if (finding->verdict == VERDICT_LISTED) {
        append_pair(out, ',', "category", span_of(category_name(finding->category)));
        append_pair(out, ',', "entry", finding->entry);
        append_pair(out, ',', "since", span_of(text_of_date(finding->since).text));
        for (size_t i = 0; i < finding->feed_count; i++) {
            append_pair(out, ',', "feed", finding->feeds[i]);
        }
    }
    buffer_append_byte(out, ']');
}

// The API has no word for "unconfirmed", and silence means clean, so that too is a match: one that
// says what it is and may not be cached.
static void append_match(struct buffer *out, const struct lookup_request *request, struct span url,
                         const struct finding *finding) {
    unsigned types = threat_types_of(finding) & request->threat_types;
    if (!types) {
        return;
    }
    text_append_format(out,
                       "%s{\"threatType\":\"%s\",\"platformType\":\"%s\","
                       "\"threatEntryType\":\"URL\",\"cacheDuration\":\"%s\",\"threat\":{\"url\":",
                       out->length ? "," : "{\"matches\":[", threat_type_name(__builtin_ctz(types)),
                       request->platform, finding->verdict == VERDICT_LISTED ? "300s" : "0s");
    text_append_json(out, url);
    buffer_append_span(out, SPAN("},\"threatEntryMetadata\":{\"entries\":"));
    append_metadata(out, finding);
    buffer_append_span(out, SPAN("}}"));
}

void lookup_find(struct reader *reader, const struct lookup_request *request,
                 struct lookup_answer *answer) {
    for (size_t i = 0; i < request->url_count; i++) {
        struct span url = lookup_request_url(request, i);
        struct finding finding;
        reader_check(reader, url, &finding);
        answer->verdicts[finding.verdict]++;
        if (finding.verdict == VERDICT_INVALID) {
            text_append_format(&answer->invalid, "%s%zu", answer->invalid.length ? "," : "", i);
        } else if (finding.verdict != VERDICT_CLEAN) {
            append_match(&answer->json, request, url, &finding);
        }
    }
    buffer_append_span(&answer->json, answer->json.length ? SPAN("]}\n") : SPAN("{}\n"));
    answer->json.failed |= answer->invalid.failed;
}

void lookup_answer_free(struct lookup_answer *answer) {
    buffer_free(&answer->json);
    buffer_free(&answer->invalid);
}
