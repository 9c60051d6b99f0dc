// Writes a *.sieve file: add the stages and fill them, find the exceptions, admit each entry, seal.
#pragma once

#include "core/match/entry_set.h"
#include "core/match/protection.h"
#include "core/match/sieve.h"

#define DEFAULT_FALSE_HIT_RATE 0.0005
#define FALSE_HIT_RATE_RANGE "the false-hit rate must be between 0.000000001 and 0.5"

static inline bool false_hit_rate_is_valid(double rate) {
    return rate >= 0.000000001 && rate <= 0.5;
}

// The part of the error budget that the first stage spends. The rest is for later ones.
#define SIEVE_BASE_SHARE 0.8

// How many of an ordinary URL's probes can be false hits, when so many well-known hosts cannot.
double sieve_exposed_probes(size_t excepted_hosts);

// An entry's keys in the filter: its own and, for the one path that holds it, its host's marker.
// Returns how many.
size_t sieve_keys_of(const struct entry *entry, bool holds_marker, uint64_t keys[2]);

// Start from {0}. Running out of memory shows when sealing.
struct sieve_draft {
    struct buffer bytes;
    struct buffer exceptions;
    struct sieve sieve;
};

// Returns the stage's bits, all clear and valid until the next call, or NULL.
uint8_t *sieve_draft_add_stage(struct sieve_draft *draft, const struct shape *shape);

// The chance that the filled stages have a key that was never added, computed from their bits.
double sieve_draft_probe_rate(const struct sieve_draft *draft);

// Makes an exception of each protected host that the filled stages would match, and of each other
// host whose key is in `others`.
void sieve_draft_except(struct sieve_draft *draft, const struct protections *protections,
                        const uint64_t *others, size_t other_count);

// Makes sure that a check looks as deep as the entry, and that no exception hides it.
void sieve_draft_admit(struct sieve_draft *draft, const struct entry *entry);

// Does as much for all the entries that an earlier filter admitted, given the same hosts to except.
void sieve_draft_admit_as(struct sieve_draft *draft, const struct sieve *earlier);

// Leaves the file in `bytes`. False when out of memory.
bool sieve_draft_seal(struct sieve_draft *draft);
void sieve_draft_free(struct sieve_draft *draft);

// All of the above, in one stage, for entries that have no list behind them.
bool sieve_draft_from_set(struct sieve_draft *draft, struct entry_set *set,
                          struct url_parser *parser, const struct protections *protections,
                          double false_hit_rate);
