#include "list/manifest.h"

#include "native/text/json.h"
#include "native/text/text.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <yajl/yajl_parse.h>
#include <yajl/yajl_tree.h>

// The first line has a fixed length and signs every byte after it.
#define SIGNATURE_START "{\"signature\":\""
#define SIGNATURE_END "\",\n"

enum {
    MAX_DEPTH = 64,
    SIGNATURE_CHARACTERS = 86,
    BODY_START = sizeof SIGNATURE_START - 1 + SIGNATURE_CHARACTERS + sizeof SIGNATURE_END - 1,
};

// As in JavaScript, which reads the same text.
static const int64_t max_safe_integer = (INT64_C(1) << 53) - 1;

static void write_ref_members(struct json *json, const struct file_ref *ref) {
    char hex[SHA256_BYTES * 2 + 1];
    json_string(json, "sha256", sodium_bin2hex(hex, sizeof hex, ref->sha256, SHA256_BYTES));
    json_integer(json, "size", (int64_t)ref->size);
}

static void write_ref(struct json *json, const char *key, const struct file_ref *ref) {
    json_open_object(json, key);
    write_ref_members(json, ref);
    json_close_object(json);
}

static void write_tracked(struct json *json, const char *key, const struct tracked_file *file) {
    json_open_object(json, key);
    write_ref_members(json, &file->whole);
    json_integer(json, "since", file->since);
    json_open_array(json, "deltas");
    for (size_t i = 0; i < file->delta_count; i++) {
        json_open_object(json, NULL);
        json_integer(json, "from", file->deltas[i].from);
        write_ref_members(json, &file->deltas[i].file);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void write_feeds(struct json *json, const struct manifest *manifest) {
    const struct manifest_feed *end = manifest->feeds + manifest->feed_count;
    json_open_object(json, "credits");
    for (const struct manifest_feed *feed = manifest->feeds; feed < end; feed++) {
        if (feed->credit[0]) {
            json_string(json, feed->name, feed->credit);
        }
    }
    json_close_object(json);
    json_open_object(json, "feeds");
    for (const struct manifest_feed *feed = manifest->feeds; feed < end; feed++) {
        json_open_object(json, feed->name);
        if (feed->changed_at) {
            json_string(json, "changedAt", text_of_time(feed->changed_at).text);
        } else {
            json_null(json, "changedAt");
        }
        json_close_object(json);
    }
    json_close_object(json);
}

static void write_object(struct buffer *out, const struct manifest *manifest) {
    struct json json = json_begin(out);
    json_open_object(&json, NULL);
    json_integer(&json, "format", MANIFEST_FORMAT);
    json_string(&json, "id", manifest->id);
    json_string(&json, "name", manifest->name);
    json_string(&json, "contact", manifest->contact);
    json_integer(&json, "version", manifest->version);
    json_string(&json, "builtAt", text_of_time(manifest->built_at).text);
    json_string(&json, "staleAt", text_of_time(manifest->stale_at).text);
    json_integer(&json, "entries", (int64_t)manifest->entries);
    json_number(&json, "falseHitRate", manifest->false_hit_rate);
    json_number(&json, "measuredFalseHitRate", manifest->measured_false_hit_rate);
    write_feeds(&json, manifest);
    write_ref(&json, "index", &manifest->index);
    write_tracked(&json, "filter", &manifest->filter);
    write_tracked(&json, "hosts", &manifest->hosts);
    json_open_object(&json, "newest");
    write_ref(&json, "base", &manifest->newest_base);
    write_tracked(&json, "changes", &manifest->newest_changes);
    json_close_object(&json);
    json_close_object(&json);
    json_end(&json);
}

void manifest_sign(struct buffer *out, struct span body, const struct signing_key *key) {
    uint8_t signature[crypto_sign_BYTES];
    char text[SIGNATURE_CHARACTERS + 1];
    crypto_sign_detached(signature, NULL, (const uint8_t *)body.data, body.length, key->secret);
    sodium_bin2base64(text, sizeof text, signature, sizeof signature,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    text_append_format(out, SIGNATURE_START "%s" SIGNATURE_END, text);
    buffer_append_span(out, body);
}

void manifest_write(struct buffer *out, const struct manifest *manifest,
                    const struct signing_key *key) {
    struct buffer object = {0};
    write_object(&object, manifest);
    if (object.failed) {
        out->failed = true;
    } else {
        // The signature's line opens the object.
        manifest_sign(out, span_from(buffer_span(&object), strlen("{")), key);
    }
    buffer_free(&object);
}

// What follows accepts just what wasm/src/list/manifest.js does; tests/publish/manifest.test.js
// holds both to that.

// NULL when absent. Of two members with one name the last counts, as in JavaScript.
static yajl_val member(yajl_val object, const char *name) {
    for (size_t i = YAJL_IS_OBJECT(object) ? object->u.object.len : 0; i--;) {
        if (strcmp(object->u.object.keys[i], name) == 0) {
            return object->u.object.values[i];
        }
    }
    return NULL;
}

static bool read_number(yajl_val number, double most, double *value) {
    *value = YAJL_IS_NUMBER(number) ? YAJL_GET_DOUBLE(number) : -1;
    return *value >= 0 && *value <= most;
}

static bool read_integer(yajl_val number, int64_t most, int64_t *value) {
    double exact;
    if (!read_number(number, (double)most, &exact)) {
        return false;
    }
    *value = (int64_t)exact;
    return (double)*value == exact;
}

static bool read_text(yajl_val string, char *text, size_t size) {
    return YAJL_IS_STRING(string) && snprintf(text, size, "%s", string->u.string) >= 0;
}

// Only as `text_of_time` writes it.
static bool read_time(yajl_val string, int64_t *milliseconds) {
    const char *text = YAJL_GET_STRING(string);
    struct tm parts = {0};
    const char *fraction = text ? strptime(text, "%Y-%m-%dT%H:%M:%S.", &parts) : NULL;
    if (!fraction) {
        return false;
    }
    *milliseconds = timegm(&parts) * 1000 + strtol(fraction, NULL, 10) % 1000;
    return *milliseconds >= 0 && strcmp(text, text_of_time(*milliseconds).text) == 0;
}

static bool read_ref(yajl_val object, struct file_ref *ref) {
    const char *hex = YAJL_GET_STRING(member(object, "sha256"));
    const size_t digits = 2 * (size_t)SHA256_BYTES;
    return hex && strspn(hex, "0123456789abcdef") == digits && !hex[digits] &&
           sodium_hex2bin(ref->sha256, SHA256_BYTES, hex, digits, NULL, NULL, NULL) == 0 &&
           read_integer(member(object, "size"), UINT32_MAX, (int64_t *)&ref->size);
}

static bool read_tracked(yajl_val object, struct tracked_file *file) {
    yajl_val deltas = member(object, "deltas");
    bool ok = YAJL_IS_ARRAY(deltas) && deltas->u.array.len <= MANIFEST_MAX_DELTAS &&
              read_ref(object, &file->whole) &&
              read_integer(member(object, "since"), max_safe_integer, &file->since);
    for (; ok && file->delta_count < deltas->u.array.len; file->delta_count++) {
        yajl_val delta = deltas->u.array.values[file->delta_count];
        struct delta_ref *ref = &file->deltas[file->delta_count];
        ok = read_integer(member(delta, "from"), max_safe_integer, &ref->from) &&
             read_ref(delta, &ref->file);
    }
    return ok;
}

static bool are_credits(yajl_val credits) {
    bool ok = YAJL_IS_OBJECT(credits);
    for (size_t i = 0; ok && i < credits->u.object.len; i++) {
        ok = YAJL_IS_STRING(credits->u.object.values[i]);
    }
    return ok;
}

static bool read_feeds(yajl_val root, struct manifest *manifest) {
    yajl_val feeds = member(root, "feeds");
    bool ok = YAJL_IS_OBJECT(feeds) && feeds->u.object.len <= MANIFEST_MAX_FEEDS;
    for (; ok && manifest->feed_count < feeds->u.object.len; manifest->feed_count++) {
        struct manifest_feed *feed = &manifest->feeds[manifest->feed_count];
        const char *name = feeds->u.object.keys[manifest->feed_count];
        snprintf(feed->name, sizeof feed->name, "%s", name);
        read_text(member(member(root, "credits"), name), feed->credit, sizeof feed->credit);
        yajl_val changed_at = member(feeds->u.object.values[manifest->feed_count], "changedAt");
        ok = YAJL_IS_NULL(changed_at) || read_time(changed_at, &feed->changed_at);
    }
    return ok;
}

static bool read_format_1_fields(yajl_val root, struct manifest *manifest) {
    return read_text(member(root, "id"), manifest->id, sizeof manifest->id) &&
           read_text(member(root, "name"), manifest->name, sizeof manifest->name) &&
           read_text(member(root, "contact"), manifest->contact, sizeof manifest->contact) &&
           read_integer(member(root, "version"), max_safe_integer, &manifest->version) &&
           read_time(member(root, "builtAt"), &manifest->built_at) &&
           read_time(member(root, "staleAt"), &manifest->stale_at) &&
           read_integer(member(root, "entries"), max_safe_integer, (int64_t *)&manifest->entries) &&
           read_number(member(root, "falseHitRate"), 1, &manifest->false_hit_rate) &&
           are_credits(member(root, "credits")) &&
           read_ref(member(root, "index"), &manifest->index) &&
           read_tracked(member(root, "filter"), &manifest->filter) &&
           read_tracked(member(root, "hosts"), &manifest->hosts);
}

static bool read_format_2_fields(yajl_val root, struct manifest *manifest) {
    yajl_val newest = member(root, "newest");
    return read_number(member(root, "measuredFalseHitRate"), 1,
                       &manifest->measured_false_hit_rate) &&
           read_feeds(root, manifest) && read_ref(member(newest, "base"), &manifest->newest_base) &&
           read_tracked(member(newest, "changes"), &manifest->newest_changes);
}

static bool read_fields(yajl_val root, struct manifest *manifest, struct problem *problem) {
    memset(manifest, 0, sizeof *manifest);
    bool has_format = read_integer(member(root, "format"), max_safe_integer, &manifest->format);
    if (has_format && (manifest->format < 1 || manifest->format > MANIFEST_FORMAT)) {
        return fail(problem, "its format, %" PRId64 ", is unknown to this release",
                    manifest->format);
    }
    bool ok = has_format && read_format_1_fields(root, manifest) &&
              (manifest->format == 1 || read_format_2_fields(root, manifest));
    return ok || fail(problem, "a field is missing or malformed");
}

static bool is_signed(struct span text, const struct public_key *key) {
    uint8_t signature[crypto_sign_BYTES];
    return text.length >= BODY_START && span_starts_with(text, SPAN(SIGNATURE_START)) &&
           span_ends_with(span_first(text, BODY_START), SPAN(SIGNATURE_END)) &&
           sodium_base642bin(signature, sizeof signature, text.data + strlen(SIGNATURE_START),
                             SIGNATURE_CHARACTERS, NULL, NULL, NULL,
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0 &&
           crypto_sign_verify_detached(signature, (const uint8_t *)text.data + BODY_START,
                                       text.length - BODY_START, key->bytes) == 0;
}

static int on_open(void *depth) {
    return ++*(int *)depth <= MAX_DEPTH;
}

static int on_close(void *depth) {
    --*(int *)depth;
    return true;
}

// yajl frees a tree by recursion, so deep nesting would overflow the stack.
static bool is_shallow_json(struct span text) {
    static const yajl_callbacks callbacks = {.yajl_start_map = on_open,
                                             .yajl_end_map = on_close,
                                             .yajl_start_array = on_open,
                                             .yajl_end_array = on_close};
    int depth = 0;
    yajl_handle yajl = yajl_alloc(&callbacks, NULL, &depth);
    bool ok = yajl_parse(yajl, (const uint8_t *)text.data, text.length) == yajl_status_ok &&
              yajl_complete_parse(yajl) == yajl_status_ok;
    yajl_free(yajl);
    return ok;
}

bool manifest_parse(struct span text, const struct public_key *key, struct manifest *manifest,
                    struct problem *problem) {
    if (!is_signed(text, key)) {
        return fail(problem, "it is damaged, or signed with another key");
    }
    char *terminated = is_shallow_json(text) ? strndup(text.data, text.length) : NULL;
    yajl_val root = terminated ? yajl_tree_parse(terminated, NULL, 0) : NULL;
    bool ok = root ? read_fields(root, manifest, problem)
                   : fail(problem, "it is not JSON, or is nested over %d deep", MAX_DEPTH);
    yajl_tree_free(root);
    free(terminated);
    return ok;
}

bool manifest_read(const char *public_folder, const struct public_key *key,
                   struct manifest *manifest, struct problem *problem) {
    struct path path = path_join(public_folder, MANIFEST_FILE);
    struct buffer text = {0};
    bool ok = file_read(path.text, MANIFEST_MAX_BYTES, &text, problem) &&
              (manifest_parse(buffer_span(&text), key, manifest, problem) ||
               fail(problem, "cannot use %s: %s", path.text, problem->text));
    buffer_free(&text);
    return ok;
}
