#include "list/keys.h"

#include "list/public_file.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#define SIGNING_KEY_FILE "signing.key"
// So that the secret cannot be mistaken for the public key.
#define SECRET_PREFIX "urlsieve-secret-"

enum {
    KEY_BYTES = 32,
    KEY_FILE_MAX_BYTES = 1024
};

static struct key_text encode(const char *prefix, const uint8_t bytes[KEY_BYTES]) {
    struct key_text key;
    size_t start = (size_t)snprintf(key.text, sizeof key.text, "%s", prefix);
    sodium_bin2base64(key.text + start, sizeof key.text - start, bytes, KEY_BYTES,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return key;
}

static bool decode(struct span text, const char *prefix, uint8_t bytes[KEY_BYTES]) {
    text = span_trim(text);
    size_t length = 0;
    return span_starts_with(text, span_of(prefix)) &&
           sodium_base642bin(bytes, KEY_BYTES, text.data + strlen(prefix),
                             text.length - strlen(prefix), NULL, &length, NULL,
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0 &&
           length == KEY_BYTES;
}

static bool read_key(const char *path, const char *prefix, uint8_t bytes[KEY_BYTES],
                     struct problem *problem) {
    struct buffer text = {0};
    bool ok = file_read(path, KEY_FILE_MAX_BYTES, &text, problem) &&
              (decode(buffer_span(&text), prefix, bytes) || fail(problem, "%s holds no key", path));
    buffer_free(&text);
    return ok;
}

static bool save_key(const char *path, struct key_text key, mode_t mode, struct problem *problem) {
    size_t length = strlen(key.text);
    key.text[length] = '\n';
    return file_replace(path, (struct span){key.text, length + 1}, mode, true, problem);
}

struct key_text public_key_text(const struct public_key *key) {
    return encode("", key->bytes);
}

bool public_key_read(const char *public_folder, struct public_key *key, struct problem *problem) {
    return read_key(path_join(public_folder, PUBLIC_KEY_FILE).text, "", key->bytes, problem);
}

void signing_key_generate(struct signing_key *key) {
    crypto_sign_keypair(key->public.bytes, key->secret);
}

struct key_text signing_key_text(const struct signing_key *key) {
    uint8_t seed[KEY_BYTES];
    crypto_sign_ed25519_sk_to_seed(seed, key->secret);
    return encode(SECRET_PREFIX, seed);
}

static bool matches_published(const char *public_folder, const struct signing_key *key,
                              const char *origin, struct problem *problem) {
    struct path path = path_join(public_folder, PUBLIC_KEY_FILE);
    struct public_key published;
    if (!file_exists(path.text)) {
        return true;
    }
    return public_key_read(public_folder, &published, problem) &&
           (memcmp(published.bytes, key->public.bytes, KEY_BYTES) == 0 ||
            fail(problem,
                 "the key in %s is not the one behind %s, so clients would refuse the list", origin,
                 path.text));
}

bool signing_key_obtain(const char *state_folder, const char *public_folder,
                        struct signing_key *key, bool *is_new, struct problem *problem) {
    struct path path = path_join(state_folder, SIGNING_KEY_FILE);
    const char *variable = getenv(SIGNING_KEY_VARIABLE);
    uint8_t seed[KEY_BYTES];
    *is_new = false;
    if (variable) {
        // Empty is how a missing secret looks in CI, and a new key would strand every client.
        if (!decode(span_of(variable), SECRET_PREFIX, seed)) {
            return fail(problem,
                        SIGNING_KEY_VARIABLE " is set but holds no signing key; one starts "
                                             "with \"" SECRET_PREFIX "\"");
        }
    } else if (file_exists(path.text)) {
        if (!read_key(path.text, SECRET_PREFIX, seed, problem)) {
            return false;
        }
    } else if (file_exists(path_join(public_folder, PUBLIC_KEY_FILE).text) ||
               file_exists(path_join(public_folder, MANIFEST_FILE).text)) {
        return fail(problem,
                    "%s is already published, but its signing key is missing: restore %s or set %s",
                    public_folder, path.text, SIGNING_KEY_VARIABLE);
    } else {
        signing_key_generate(key);
        *is_new = true;
        return true;
    }
    crypto_sign_seed_keypair(key->public.bytes, key->secret, seed);
    sodium_memzero(seed, sizeof seed);
    return matches_published(public_folder, key, variable ? SIGNING_KEY_VARIABLE : path.text,
                             problem);
}

bool signing_key_save(const char *state_folder, const struct signing_key *key,
                      struct problem *problem) {
    return save_key(path_join(state_folder, SIGNING_KEY_FILE).text, signing_key_text(key), 0600,
                    problem);
}

bool public_key_save(const char *public_folder, const struct public_key *key,
                     struct problem *problem) {
    struct path path = path_join(public_folder, PUBLIC_KEY_FILE);
    return file_exists(path.text) || save_key(path.text, public_key_text(key), 0666, problem);
}
