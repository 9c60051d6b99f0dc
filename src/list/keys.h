// A list's Ed25519 keys, and their text forms.
#pragma once

#include "core/base/bytes.h"
#include "native/system/problem.h"

#define SIGNING_KEY_VARIABLE "URLSIEVE_SIGNING_KEY"

struct public_key {
    uint8_t bytes[32];
};

struct signing_key {
    uint8_t secret[64];
    struct public_key public;
};

struct key_text {
    char text[64];
};

struct key_text public_key_text(const struct public_key *key);
// Reads key.pub in a list's public folder.
bool public_key_read(const char *public_folder, struct public_key *key, struct problem *problem);

void signing_key_generate(struct signing_key *key);
struct key_text signing_key_text(const struct signing_key *key);

// Takes the key from the environment, else from the state folder, and holds it against what is
// published. Only a list with nothing published gets a new one, which sets `is_new`.
bool signing_key_obtain(const char *state_folder, const char *public_folder,
                        struct signing_key *key, bool *is_new, struct problem *problem);

bool signing_key_save(const char *state_folder, const struct signing_key *key,
                      struct problem *problem);
bool public_key_save(const char *public_folder, const struct public_key *key,
                     struct problem *problem);
