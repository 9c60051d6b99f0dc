// Inside the scalable counting filter of urlsieve.h: a head and a chain of stages. Both are laid
// out as they are stored, so that a file's can be used where they are mapped. The head followed by
// its stages is called the image.
#pragma once

#include "core/bloom/counters.h"
#include "core/bloom/filter_common.h"

#include <stdatomic.h>

enum {
    SCALABLE_MAX_STAGES = 64
};

struct scalable_head {
    struct filter_label label;
    _Atomic uint32_t stage_count;
    uint64_t sequence;
    double error_rate;
    double growth;
    double tightening;
    double first_share;
    uint64_t second_capacity;
};

// counters_project() turns one into the plain bits that probe_has() reads.
struct stage {
    struct shape shape;
    uint64_t capacity;
    // The sum of the counters. It measures how full the stage is better than a count of keys
    // could, since a saturated counter keeps its place when its keys are removed.
    uint64_t weight;
    uint64_t first_id;
    uint64_t last_id;
    uint64_t reserved[2];
    uint8_t counters[];
};

// Where a filter lives, when that is not the heap.
struct scalable_backing {
    // Sets `stage` to zeroed room for `size` more bytes of image.
    urlsieve_status (*extend)(urlsieve_scalable *filter, uint64_t size, struct stage **stage);
    // Between these two, nothing changes but the sequence number and that stage's weight, last id
    // and counters for the hash; or, with no hash, the stage count and that stage's fields.
    void (*begin)(urlsieve_scalable *filter, uint32_t stage, const uint64_t *hash);
    void (*commit)(urlsieve_scalable *filter);
    // Attaches the stages that another process has opened. Any thread may call it.
    void (*follow)(urlsieve_scalable *filter);
    // Whether the image may be copied under a new checksum.
    urlsieve_status (*vouch)(const urlsieve_scalable *filter);
    void (*close)(urlsieve_scalable *filter);
};

struct urlsieve_scalable {
    struct scalable_head *head;
    const struct scalable_backing *backing;
    bool read_only;
    uint32_t stages_with_head; // how many share the head's allocation
    _Atomic uint32_t attached; // how many of `stages` are set
    struct stage *stages[SCALABLE_MAX_STAGES];
};

extern const struct filter_label SCALABLE_LABEL;

// As the public calls, for a hash that is already made.
urlsieve_status scalable_add_hash(urlsieve_scalable *filter, uint64_t hash, uint64_t id);
urlsieve_status scalable_remove_hash(urlsieve_scalable *filter, uint64_t hash, uint64_t id);
bool scalable_has_hash(const urlsieve_scalable *filter, uint64_t hash);

// Faster than one by one. Stops at the first that fails.
urlsieve_status scalable_add_hashes(urlsieve_scalable *filter, const uint64_t *hashes, size_t count,
                                    uint64_t id);

urlsieve_status scalable_check_head(const struct scalable_head *head);

// Ends a constructor: frees and clears `filter` unless `status`, which it returns, is OK.
urlsieve_status scalable_keep_if_ok(urlsieve_scalable **filter, urlsieve_status status);

static inline uint64_t stage_size(const struct shape *shape) {
    return sizeof(struct stage) + shape->bits * COUNTER_BITS / 8;
}

// Where a stage starts in the image; for the stage after the last, the image's size.
size_t scalable_offset(const urlsieve_scalable *filter, uint32_t stage);

// Checks `image`, which is aligned to a cache line, and points the filter at those of its stages
// that it does not have yet.
bool scalable_attach(urlsieve_scalable *filter, uint8_t *image, size_t length);

static inline urlsieve_status scalable_check_copyable(const urlsieve_scalable *filter) {
    return filter->backing ? filter->backing->vouch(filter) : URLSIEVE_OK;
}

void scalable_copy_image(const urlsieve_scalable *filter, uint8_t *image);
