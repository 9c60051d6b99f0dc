#include "list/manifest.h"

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

static void write_ref(struct buffer *out, const struct file_ref *ref) {
    char hex[SHA256_BYTES * 2 + 1];
    text_append_format(out, "\"sha256\":\"%s\",\"size\":%" PRIu64,
                       sodium_bin2hex(hex, sizeof hex, ref->sha256, SHA256_BYTES), ref->size);
}

static void write_tracked(struct buffer *out, const char *name, const struct tracked_file *file) {
    text_append_format(out, ",\n\"%s\":{", name);
    write_ref(out, &file->whole);
    text_append_format(out, ",\"since\":%" PRId64 ",\"deltas\":[", file->since);
    for (size_t i = 0; i < file->delta_count; i++) {
        text_append_format(out, "%s\n{\"from\":%" PRId64 ",", i ? "," : "", file->deltas[i].from);
        write_ref(out, &file->deltas[i].file);
        buffer_append_byte(out, '}');
    }
    buffer_append_span(out, SPAN("]}"));
}

static void write_text(struct buffer *out, const char *name, const char *text) {
    text_append_format(out, ",\"%s\":", name);
    text_append_json(out, span_of(text));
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

void manifest_write(struct buffer *out, const struct manifest *manifest, struct span credits,
                    const struct signing_key *key) {
    struct buffer body = {0};
    text_append_format(&body, "\"format\":%d", MANIFEST_FORMAT);
    write_text(&body, "id", manifest->id);
    write_text(&body, "name", manifest->name);
    write_text(&body, "contact", manifest->contact);
    text_append_format(&body, ",\n\"version\":%" PRId64, manifest->version);
    write_text(&body, "builtAt", text_of_time(manifest->built_at).text);
    write_text(&body, "staleAt", text_of_time(manifest->stale_at).text);
    text_append_format(&body, ",\"entries\":%" PRIu64 ",\"falseHitRate\":%.15g,\n\"credits\":{",
                       manifest->entries, manifest->false_hit_rate);
    buffer_append_span(&body, credits);
    buffer_append_span(&body, SPAN("},\n\"index\":{"));
    write_ref(&body, &manifest->index);
    buffer_append_byte(&body, '}');
    write_tracked(&body, "filter", &manifest->filter);
    write_tracked(&body, "hosts", &manifest->hosts);
    buffer_append_span(&body, SPAN("}\n"));
    manifest_sign(out, buffer_span(&body), key);
    out->failed |= body.failed;
    buffer_free(&body);
}

static yajl_val member(yajl_val object, const char *name, yajl_type type) {
    return yajl_tree_get(object, (const char *[]){name, NULL}, type);
}

// Bounded as JavaScript's numbers are, since it reads the same text.
static bool read_integer(yajl_val object, const char *name, int64_t *value) {
    yajl_val number = member(object, name, yajl_t_number);
    *value = YAJL_IS_INTEGER(number) ? YAJL_GET_INTEGER(number) : -1;
    return *value >= 0 && *value < INT64_C(1) << 53;
}

static bool read_text(yajl_val object, const char *name, char text[MANIFEST_TEXT_BYTES]) {
    yajl_val string = member(object, name, yajl_t_string);
    return string &&
           snprintf(text, MANIFEST_TEXT_BYTES, "%s", string->u.string) < MANIFEST_TEXT_BYTES;
}

static bool read_time(yajl_val object, const char *name, int64_t *milliseconds) {
    char text[MANIFEST_TEXT_BYTES];
    struct tm parts = {0};
    const char *fraction =
        read_text(object, name, text) ? strptime(text, "%Y-%m-%dT%H:%M:%S.", &parts) : NULL;
    *milliseconds = fraction ? timegm(&parts) * 1000 + strtol(fraction, NULL, 10) % 1000 : -1;
    return *milliseconds >= 0;
}

static bool read_ref(yajl_val object, struct file_ref *ref) {
    char hex[MANIFEST_TEXT_BYTES];
    size_t length = 0;
    return read_text(object, "sha256", hex) &&
           read_integer(object, "size", (int64_t *)&ref->size) &&
           sodium_hex2bin(ref->sha256, SHA256_BYTES, hex, strlen(hex), NULL, &length, NULL) == 0 &&
           length == SHA256_BYTES;
}

static bool read_tracked(yajl_val object, struct tracked_file *file) {
    yajl_val deltas = member(object, "deltas", yajl_t_array);
    bool ok = deltas && deltas->u.array.len <= MANIFEST_MAX_DELTAS &&
              read_ref(object, &file->whole) && read_integer(object, "since", &file->since);
    for (; ok && file->delta_count < deltas->u.array.len; file->delta_count++) {
        yajl_val delta = deltas->u.array.values[file->delta_count];
        ok = read_integer(delta, "from", &file->deltas[file->delta_count].from) &&
             read_ref(delta, &file->deltas[file->delta_count].file);
    }
    return ok;
}

static bool read_fields(yajl_val root, struct manifest *manifest, struct problem *problem) {
    int64_t format;
    if (read_integer(root, "format", &format) && format != MANIFEST_FORMAT) {
        return fail(problem, "its format, %" PRId64 ", is unknown to this release", format);
    }
    yajl_val rate = member(root, "falseHitRate", yajl_t_number);
    *manifest = (struct manifest){.false_hit_rate = rate ? YAJL_GET_DOUBLE(rate) : 0};
    bool ok = format == MANIFEST_FORMAT && YAJL_IS_DOUBLE(rate) &&
              read_text(root, "id", manifest->id) && read_text(root, "name", manifest->name) &&
              read_text(root, "contact", manifest->contact) &&
              read_integer(root, "version", &manifest->version) &&
              read_time(root, "builtAt", &manifest->built_at) &&
              read_time(root, "staleAt", &manifest->stale_at) &&
              read_integer(root, "entries", (int64_t *)&manifest->entries) &&
              read_ref(member(root, "index", yajl_t_object), &manifest->index) &&
              read_tracked(member(root, "filter", yajl_t_object), &manifest->filter) &&
              read_tracked(member(root, "hosts", yajl_t_object), &manifest->hosts);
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
