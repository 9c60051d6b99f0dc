// A manifest, as given and with a right signature put before it.
#include "list/manifest.h"
#include "support.h"

#include <sodium.h>

static bool parse(struct span text, const struct signing_key *key, struct manifest *manifest) {
    struct problem problem = {""};
    struct span exact = copy_of(text);
    bool ok = manifest_parse(exact, &key->public, manifest, &problem);
    require(ok || problem.text[0]);
    free_copies(&exact, 1);
    return ok;
}

// A build reads the last manifest and writes its fields into the next.
static void rewrite(const struct manifest *manifest, const struct signing_key *key) {
    struct buffer text = {0};
    struct manifest again;
    manifest_write(&text, manifest, key);
    require(parse(buffer_span(&text), key, &again));
    require(again.version == manifest->version && again.stale_at == manifest->stale_at);
    require(again.filter.delta_count == manifest->filter.delta_count);
    require(file_ref_equals(&again.filter.whole, &manifest->filter.whole));
    require(file_ref_equals(&again.index, &manifest->index));
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct signing_key key;
    if (sodium_is_zero(key.secret, sizeof key.secret)) {
        signing_key_generate(&key);
    }
    struct span input = {(const char *)data, size};
    struct manifest manifest;
    require(!parse(input, &key, &manifest));

    struct buffer text = {0};
    span_take(&input, '\n');
    manifest_sign(&text, input, &key);
    if (parse(buffer_span(&text), &key, &manifest)) {
        rewrite(&manifest, &key);
    }
    buffer_free(&text);
    return 0;
}
