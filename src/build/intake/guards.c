#include "build/intake/guards.h"

#include "core/base/hash.h"

#include <inttypes.h>

// Known sites are about one in ten thousand of a real feed's entries, and one in twenty even of a
// ranking of a million.
enum {
    KNOWN_SHARE_LIMIT = 50, // one in so many
    KNOWN_COUNT_LIMIT = 100,
    FIRST_KNOWN_COUNT_LIMIT = 1000, // a first version has no past to be compared with
};

enum {
    JUMP_SECONDS = 30 * SECONDS_IN_DAY // after which a feed that swelled has simply grown
};

// Where the hash is, or would be put.
static size_t place_in_sample(const struct feed_measure *measure, uint64_t hash) {
    size_t at = measure->sample_count;
    while (at && measure->sample[at - 1] >= hash) {
        at--;
    }
    return at;
}

static bool sample_has_at(const struct feed_measure *measure, size_t at, uint64_t hash) {
    return at < measure->sample_count && measure->sample[at] == hash;
}

void feed_measure_add(struct feed_measure *measure, const struct feed_measure *last,
                      const struct entry *entry) {
    uint64_t hash = hash_bytes(entry->text.data, entry->text.length, 0);
    measure->digest += hash;
    size_t at = place_in_sample(last, hash);
    if (sample_has_at(last, at, hash)) {
        measure->survivors |= UINT64_C(1) << at;
    }
    at = place_in_sample(measure, hash);
    if (at < SAMPLE_SIZE && !sample_has_at(measure, at, hash)) {
        measure->sample_count += measure->sample_count < SAMPLE_SIZE;
        memmove(measure->sample + at + 1, measure->sample + at,
                (measure->sample_count - at - 1) * sizeof hash);
        measure->sample[at] = hash;
    }
}

bool feed_keeps_most_entries(const struct feed_history *history,
                             const struct feed_measure *measure) {
    return (uint32_t)__builtin_popcountll(measure->survivors) * 2 >= history->last.sample_count;
}

// Known sites do not count, since a feed loses nothing with them.
static int64_t size_of(const struct feed_measure *measure) {
    return measure->named - measure->known;
}

// A time that lies ahead came from a wrong clock.
static bool is_within(struct feed_size size, int64_t seconds, int64_t now) {
    return size.at && now - size.at <= seconds && size.at - now <= SECONDS_IN_DAY;
}

static int64_t greatest_recent_size(const struct feed_history *history, int64_t now) {
    int64_t greatest = 0;
    for (size_t i = 0; i < COUNT_OF(history->peaks); i++) {
        if (is_within(history->peaks[i], GUARD_SECONDS, now) && history->peaks[i].size > greatest) {
            greatest = history->peaks[i].size;
        }
    }
    return greatest;
}

// A feed that swelled, and is back within a quarter of what it was, has been repaired.
static bool is_back_from_jump(const struct feed_history *history, int64_t size, int64_t now) {
    int64_t before = history->before_jump.size;
    return is_within(history->before_jump, JUMP_SECONDS, now) && size * 4 >= before * 3 &&
           size * 4 <= before * 5;
}

void feed_history_add(struct feed_history *history, const struct feed_measure *measure,
                      int64_t now) {
    int64_t size = size_of(measure), greatest = greatest_recent_size(history, now);
    if (is_back_from_jump(history, size, now)) {
        *history = (struct feed_history){0};
    } else if (greatest && size > 2 * greatest) {
        history->before_jump = (struct feed_size){greatest, now};
    }
    int64_t day = now / SECONDS_IN_DAY;
    struct feed_size *peak = &history->peaks[(uint64_t)day % COUNT_OF(history->peaks)];
    if (peak->at / SECONDS_IN_DAY != day || size >= peak->size) {
        *peak = (struct feed_size){size, now};
    }
    history->last = *measure;
}

bool guard_against_shrinking(const struct feed_history *history, const struct feed_measure *measure,
                             int64_t now, struct problem *problem) {
    int64_t size = size_of(measure), greatest = greatest_recent_size(history, now);
    return size * 2 >= greatest || is_back_from_jump(history, size, now) ||
           fail(problem, "it shrank from %" PRId64 " entries to %" PRId64 " (--force accepts that)",
                greatest, size);
}

bool guard_against_known_sites(const struct feed_history *history,
                               const struct feed_measure *measure, struct problem *problem) {
    int64_t limit = history->last.named ? KNOWN_COUNT_LIMIT : FIRST_KNOWN_COUNT_LIMIT;
    bool is_ranking = measure->known >= limit && measure->known > 2 * history->last.known &&
                      measure->known * KNOWN_SHARE_LIMIT > measure->named;
    return !is_ranking || fail(problem,
                               "it looks like a popularity list: %" PRId64 " of its %" PRId64
                               " entries are known sites (--force accepts that)",
                               measure->known, measure->named);
}
