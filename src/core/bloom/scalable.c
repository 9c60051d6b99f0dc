// The scalable counting filter: growth, and which stage a key belongs to.
//
// Only the newest stage takes keys that set new counters, so an older stage never starts to test
// positive for a key. One id may span several stages. An add and a removal both go to the earliest
// of them in which the key tests positive, and by the rule above that stays the same stage for as
// long as the key is in.
#include "core/bloom/scalable.h"

#include "core/bloom/sizing.h"

#include <stdlib.h>

// docs/filters.md has the sweep that chose these.
#define DEFAULT_GROWTH 2.0
#define DEFAULT_TIGHTENING 0.8
#define MAX_GROWTH 16.0

// A batch asks for the counters of a key this many places ahead.
enum {
    LOOKAHEAD = 8
};

const struct filter_label SCALABLE_LABEL = {"USVSCALE", FILTER_FORMAT_VERSION};

static void begin_change(urlsieve_scalable *filter, uint32_t stage, const uint64_t *hash) {
    if (filter->backing) {
        filter->backing->begin(filter, stage, hash);
    }
}

static void commit_change(urlsieve_scalable *filter) {
    if (filter->backing) {
        filter->backing->commit(filter);
    }
}

// The first stage has its share, and the others divide the rest as a geometric series.
static double stage_error_rate(const struct scalable_head *head, uint32_t index) {
    double share = index ? (1 - head->first_share) * (1 - head->tightening) : head->first_share;
    for (uint32_t i = 1; i < index; i++) {
        share *= head->tightening;
    }
    return head->error_rate * share;
}

static uint64_t next_capacity(const urlsieve_scalable *filter) {
    uint32_t count = filter->attached;
    if (count == 1 && filter->head->second_capacity) {
        return filter->head->second_capacity;
    }
    double exact = (double)filter->stages[count - 1]->capacity * filter->head->growth;
    uint64_t whole = (uint64_t)exact;
    return (double)whole < exact ? whole + 1 : whole;
}

static urlsieve_status make_room(urlsieve_scalable *filter, uint64_t size, struct stage **stage) {
    if (filter->backing) {
        return filter->backing->extend(filter, size, stage);
    }
    *stage = filter_allocate(size);
    return *stage ? URLSIEVE_OK : URLSIEVE_NO_MEMORY;
}

COMPACT static urlsieve_status open_stage(urlsieve_scalable *filter, uint64_t capacity,
                                          uint64_t id) {
    uint32_t index = filter->attached;
    struct shape shape;
    if (index == SCALABLE_MAX_STAGES ||
        !sizing_choose(capacity, stage_error_rate(filter->head, index), &shape)) {
        return URLSIEVE_TOO_LARGE;
    }
    struct stage *stage;
    urlsieve_status status = make_room(filter, stage_size(&shape), &stage);
    if (status) {
        return status;
    }
    begin_change(filter, index, NULL);
    shape_write(&shape, (uint8_t *)&stage->shape);
    stage->capacity = capacity;
    stage->first_id = stage->last_id = id;
    filter->stages[index] = stage;
    filter->attached = index + 1;
    filter->head->stage_count = index + 1; // last, since readers act on it
    commit_change(filter);
    return URLSIEVE_OK;
}

COMPACT urlsieve_status scalable_check_head(const struct scalable_head *head) {
    urlsieve_status status =
        filter_check_target(head->second_capacity ? head->second_capacity : 1, head->error_rate);
    bool grows = head->growth >= 1 && head->growth <= MAX_GROWTH && is_fraction(head->tightening) &&
                 is_fraction(head->first_share);
    return status || grows ? status : URLSIEVE_BAD_GROWTH;
}

static urlsieve_status start_chain(urlsieve_scalable *filter,
                                   const urlsieve_scalable_options *options) {
    struct scalable_head *head = filter->head = filter_allocate(sizeof *head);
    if (!head) {
        return URLSIEVE_NO_MEMORY;
    }
    head->label = SCALABLE_LABEL;
    head->sequence = options->sequence;
    head->error_rate = options->error_rate;
    head->growth = options->growth != 0 ? options->growth : DEFAULT_GROWTH;
    head->tightening = options->tightening != 0 ? options->tightening : DEFAULT_TIGHTENING;
    head->first_share = options->first_share != 0 ? options->first_share : 1 - head->tightening;
    head->second_capacity = options->second_capacity;
    urlsieve_status status = filter_check_target(options->capacity, options->error_rate);
    status = status ? status : scalable_check_head(head);
    return status ? status : open_stage(filter, options->capacity, 0);
}

urlsieve_status urlsieve_scalable_new(const urlsieve_scalable_options *options,
                                      urlsieve_scalable **filter) {
    *filter = filter_allocate(sizeof **filter);
    return scalable_keep_if_ok(filter,
                               *filter ? start_chain(*filter, options) : URLSIEVE_NO_MEMORY);
}

urlsieve_status scalable_keep_if_ok(urlsieve_scalable **filter, urlsieve_status status) {
    if (status) {
        urlsieve_scalable_free(*filter);
        *filter = NULL;
    }
    return status;
}

COMPACT void urlsieve_scalable_free(urlsieve_scalable *filter) {
    if (filter && filter->backing) {
        filter->backing->close(filter);
    } else if (filter) {
        for (uint32_t i = filter->stages_with_head; i < filter->attached; i++) {
            free(filter->stages[i]);
        }
        free(filter->head);
    }
    free(filter);
}

static bool stage_has(const struct stage *stage, uint64_t hash) {
    return counters_have(&stage->shape, stage->counters, hash);
}

static bool stage_is_full(const struct stage *stage) {
    return stage->weight > (stage->capacity - 1) * stage->shape.hashes;
}

// The earliest stage before `end` that spans `id` and tests positive, or else `end`.
static uint32_t find_stage(const urlsieve_scalable *filter, uint64_t hash, uint64_t id,
                           uint32_t end) {
    for (uint32_t i = 0; i < end; i++) {
        const struct stage *stage = filter->stages[i];
        if (id <= stage->last_id && id >= stage->first_id && stage_has(stage, hash)) {
            return i;
        }
    }
    return end;
}

static urlsieve_status apply(urlsieve_scalable *filter, uint32_t index, uint64_t hash, uint64_t id,
                             int step) {
    struct stage *stage = filter->stages[index];
    if (step < 0 && !counters_hold(&stage->shape, stage->counters, hash)) {
        return URLSIEVE_ABSENT;
    }
    begin_change(filter, index, &hash);
    stage->weight += (uint64_t)counters_change(&stage->shape, stage->counters, hash, step);
    stage->last_id = id > stage->last_id ? id : stage->last_id;
    atomic_thread_fence(memory_order_release); // a reader that sees the number sees the key
    filter->head->sequence++;
    commit_change(filter);
    return URLSIEVE_OK;
}

urlsieve_status scalable_add_hash(urlsieve_scalable *filter, uint64_t hash, uint64_t id) {
    if (filter->read_only) {
        return URLSIEVE_READ_ONLY;
    }
    uint32_t newest = filter->attached - 1;
    const struct stage *stage = filter->stages[newest];
    if (id < stage->last_id) {
        return URLSIEVE_ID_WENT_BACK;
    }
    counters_prefetch(&stage->shape, stage->counters, hash);
    uint32_t index = find_stage(filter, hash, id, newest);
    // A key that tests positive sets no new counter, so it fits even in a full stage.
    if (index == newest && stage_is_full(stage) && !stage_has(stage, hash)) {
        urlsieve_status status = open_stage(filter, next_capacity(filter), id);
        if (status) {
            return status;
        }
        index++;
    }
    return apply(filter, index, hash, id, 1);
}

urlsieve_status scalable_add_hashes(urlsieve_scalable *filter, const uint64_t *hashes, size_t count,
                                    uint64_t id) {
    urlsieve_status status = URLSIEVE_OK;
    for (size_t i = 0; i < count && !status; i++) {
        if (i + LOOKAHEAD < count) {
            const struct stage *newest = filter->stages[filter->attached - 1];
            counters_prefetch(&newest->shape, newest->counters, hashes[i + LOOKAHEAD]);
        }
        status = scalable_add_hash(filter, hashes[i], id);
    }
    return status;
}

urlsieve_status scalable_remove_hash(urlsieve_scalable *filter, uint64_t hash, uint64_t id) {
    if (filter->read_only) {
        return URLSIEVE_READ_ONLY;
    }
    uint32_t index = find_stage(filter, hash, id, filter->attached);
    return index < filter->attached ? apply(filter, index, hash, id, -1) : URLSIEVE_ABSENT;
}

// Of the `count` stages that the head names, how many can be used.
static uint32_t usable_stages(const urlsieve_scalable *filter, uint32_t count) {
    if (count > filter->attached) {
        filter->backing->follow((urlsieve_scalable *)filter);
    }
    uint32_t attached = filter->attached;
    return count < attached ? count : attached;
}

bool scalable_has_hash(const urlsieve_scalable *filter, uint64_t hash) {
    uint32_t count = filter->head->stage_count;
    if (usable_stages(filter, count) < count) {
        return true; // the key may be in a stage that could not be mapped
    }
    // The newest stages are the largest, so most hits end there.
    while (count--) {
        if (stage_has(filter->stages[count], hash)) {
            return true;
        }
    }
    return false;
}

urlsieve_status urlsieve_scalable_add(urlsieve_scalable *filter, const void *key, size_t length,
                                      uint64_t id) {
    return scalable_add_hash(filter, filter_hash(key, length), id);
}

urlsieve_status urlsieve_scalable_remove(urlsieve_scalable *filter, const void *key, size_t length,
                                         uint64_t id) {
    return scalable_remove_hash(filter, filter_hash(key, length), id);
}

bool urlsieve_scalable_has(const urlsieve_scalable *filter, const void *key, size_t length) {
    return scalable_has_hash(filter, filter_hash(key, length));
}

uint32_t urlsieve_scalable_stage_count(const urlsieve_scalable *filter) {
    return filter->head->stage_count;
}

uint64_t urlsieve_scalable_last_id(const urlsieve_scalable *filter) {
    uint32_t count = usable_stages(filter, filter->head->stage_count);
    return count ? filter->stages[count - 1]->last_id : 0;
}

uint64_t urlsieve_scalable_sequence(const urlsieve_scalable *filter) {
    uint64_t sequence = filter->head->sequence;
    atomic_thread_fence(memory_order_acquire);
    return sequence;
}
