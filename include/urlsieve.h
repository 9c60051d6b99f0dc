// liburlsieve. Compile and link with `pkg-config --cflags --libs urlsieve`.
//
// A filter says that a key is absent, which is certain, or that it may be present. Keys are any
// bytes and are not kept. Calls that take a const filter may run in any number of threads at once;
// the others need the filter to themselves. A call that fails changes nothing.
#ifndef URLSIEVE_H
#define URLSIEVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum urlsieve_status {
    URLSIEVE_OK,
    URLSIEVE_ABSENT, // the key to remove is plainly not there
    URLSIEVE_NO_MEMORY,
    URLSIEVE_SYSTEM_ERROR, // errno has the cause
    URLSIEVE_WRONG_FORMAT,
    URLSIEVE_UNKNOWN_VERSION,
    URLSIEVE_DAMAGED,
    URLSIEVE_TORN, // a filter file must be rebuilt
    URLSIEVE_BUSY, // a filter file has another writer
    URLSIEVE_READ_ONLY,
    URLSIEVE_TOO_LARGE,
    URLSIEVE_BAD_CAPACITY,
    URLSIEVE_BAD_ERROR_RATE,
    URLSIEVE_BAD_SHAPE,
    URLSIEVE_BAD_GROWTH,
    URLSIEVE_BAD_POSITION,
    URLSIEVE_SHAPES_DIFFER,
    URLSIEVE_ID_WENT_BACK,
} urlsieve_status;

// A phrase for an error message. Never NULL.
const char *urlsieve_status_text(urlsieve_status status);

// Constructors set their last argument to the new filter, or to NULL when they fail. The `free`
// calls accept NULL. `to_bytes` gives memory to release with free(); `from_bytes` checks and copies
// what it is given. The bytes are the same on every platform and in the JavaScript package.

// ---- Bloom filter: a fixed size, and no removal.

typedef struct urlsieve_bloom urlsieve_bloom;

typedef struct urlsieve_key {
    const void *bytes;
    size_t length;
} urlsieve_key;

enum {
    URLSIEVE_MAX_HASHES = 64
};

// The smallest filter that errs on at most `error_rate` of absent keys when it holds `capacity`.
urlsieve_status urlsieve_bloom_new(uint64_t capacity, double error_rate, urlsieve_bloom **filter);
// A textbook filter, in which each key sets `hashes` positions anywhere among `bits`.
urlsieve_status urlsieve_bloom_new_with_bits(uint64_t bits, uint32_t hashes,
                                             urlsieve_bloom **filter);
void urlsieve_bloom_free(urlsieve_bloom *filter);

void urlsieve_bloom_add(urlsieve_bloom *filter, const void *key, size_t length);
bool urlsieve_bloom_has(const urlsieve_bloom *filter, const void *key, size_t length);
void urlsieve_bloom_add_many(urlsieve_bloom *filter, const urlsieve_key *keys, size_t count);
void urlsieve_bloom_has_many(const urlsieve_bloom *filter, const urlsieve_key *keys, size_t count,
                             bool *answers);
// Adds the keys of `other`, which was made with the same arguments.
urlsieve_status urlsieve_bloom_union(urlsieve_bloom *filter, const urlsieve_bloom *other);

uint64_t urlsieve_bloom_bits(const urlsieve_bloom *filter);
uint32_t urlsieve_bloom_hashes(const urlsieve_bloom *filter);
// These two read the whole filter. The count is of distinct keys.
uint64_t urlsieve_bloom_estimated_count(const urlsieve_bloom *filter);
double urlsieve_bloom_current_error_rate(const urlsieve_bloom *filter);

// Writes the urlsieve_bloom_hashes() positions that a key probes.
void urlsieve_bloom_positions(const urlsieve_bloom *filter, const void *key, size_t length,
                              uint64_t *positions);
urlsieve_status urlsieve_bloom_add_positions(urlsieve_bloom *filter, const uint64_t *positions,
                                             size_t count);
// URLSIEVE_OK when all are set and URLSIEVE_ABSENT when one is not.
urlsieve_status urlsieve_bloom_test_positions(const urlsieve_bloom *filter,
                                              const uint64_t *positions, size_t count);

urlsieve_status urlsieve_bloom_to_bytes(const urlsieve_bloom *filter, uint8_t **bytes,
                                        size_t *length);
urlsieve_status urlsieve_bloom_from_bytes(const void *bytes, size_t length,
                                          urlsieve_bloom **filter);

// ---- Counting Bloom filter: a fixed size, with removal, in four times the room.

typedef struct urlsieve_counting urlsieve_counting;

urlsieve_status urlsieve_counting_new(uint64_t capacity, double error_rate,
                                      urlsieve_counting **filter);
urlsieve_status urlsieve_counting_new_with_counters(uint64_t counters, uint32_t hashes,
                                                    urlsieve_counting **filter);
void urlsieve_counting_free(urlsieve_counting *filter);

void urlsieve_counting_add(urlsieve_counting *filter, const void *key, size_t length);
bool urlsieve_counting_has(const urlsieve_counting *filter, const void *key, size_t length);
// Undoes one add. Remove only what was added: a false hit cannot be told from a key, and removing
// it takes from the counters of others.
urlsieve_status urlsieve_counting_remove(urlsieve_counting *filter, const void *key, size_t length);
// A new plain filter that gives the same answers.
urlsieve_status urlsieve_counting_to_bloom(const urlsieve_counting *filter, urlsieve_bloom **bloom);

urlsieve_status urlsieve_counting_to_bytes(const urlsieve_counting *filter, uint8_t **bytes,
                                           size_t *length);
urlsieve_status urlsieve_counting_from_bytes(const void *bytes, size_t length,
                                             urlsieve_counting **filter);

// ---- Scalable counting Bloom filter: any size, with removal, in memory or in a file.

typedef struct urlsieve_scalable urlsieve_scalable;

// Only the first two are needed; a zero in any other asks for its default.
typedef struct urlsieve_scalable_options {
    uint64_t capacity;        // of the first stage
    double error_rate;        // of the whole filter, however far it grows
    double growth;            // a stage's capacity over that of the one before: 1 to 16; default 2
    double tightening;        // a stage's error rate over that of the one before; default 0.8
    double first_share;       // of `error_rate`, for the first stage; default 1 - tightening
    uint64_t second_capacity; // default capacity * growth
    uint64_t sequence;        // where the count of operations starts
} urlsieve_scalable_options;

urlsieve_status urlsieve_scalable_new(const urlsieve_scalable_options *options,
                                      urlsieve_scalable **filter);
// Closes a file without syncing it.
void urlsieve_scalable_free(urlsieve_scalable *filter);

// `id` is no less than that of the add before; a timestamp will do.
urlsieve_status urlsieve_scalable_add(urlsieve_scalable *filter, const void *key, size_t length,
                                      uint64_t id);
bool urlsieve_scalable_has(const urlsieve_scalable *filter, const void *key, size_t length);
// Undoes the add of this key with this id. Remove only what was added.
urlsieve_status urlsieve_scalable_remove(urlsieve_scalable *filter, const void *key, size_t length,
                                         uint64_t id);

uint32_t urlsieve_scalable_stage_count(const urlsieve_scalable *filter);
// The id of the latest add, or 0.
uint64_t urlsieve_scalable_last_id(const urlsieve_scalable *filter);
// The memory sequence number, which goes up by one with each add or removal that succeeds.
uint64_t urlsieve_scalable_sequence(const urlsieve_scalable *filter);

urlsieve_status urlsieve_scalable_to_bytes(const urlsieve_scalable *filter, uint8_t **bytes,
                                           size_t *length);
urlsieve_status urlsieve_scalable_from_bytes(const void *bytes, size_t length,
                                             urlsieve_scalable **filter);

typedef enum urlsieve_access {
    URLSIEVE_READ,  // lookups only; sees a writer's changes as they are made
    URLSIEVE_WRITE, // one at a time
} urlsieve_access;

// Creates or replaces a filter file, atomically and durably. `filter` itself stays where it is.
urlsieve_status urlsieve_scalable_save(const urlsieve_scalable *filter, const char *path);
// Maps a filter file. It is either whole up to its sequence number, or URLSIEVE_TORN. Each
// operation that has returned outlasts the process, and after a sync the machine.
urlsieve_status urlsieve_scalable_open(const char *path, urlsieve_access access,
                                       urlsieve_scalable **filter);
// Does nothing for a filter in memory.
urlsieve_status urlsieve_scalable_sync(urlsieve_scalable *filter);
// The sequence number at the last sync or save; 0 for a filter in memory.
uint64_t urlsieve_scalable_disk_sequence(const urlsieve_scalable *filter);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
