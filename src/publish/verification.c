#include "publish/verification.h"

#include "core/match/match.h"
#include "native/system/parallel.h"
#include "native/text/idna.h"

enum {
    SHARE_COUNT = 8,
    // So many entries' cache lines are asked for before the first is checked.
    BATCH_COUNT = 16,
};

const struct record *record_walk_next(struct record_walk *walk) {
    if (walk->next < walk->end) {
        inventory_record(walk->inventory, walk->next++, &walk->edit.after);
        return &walk->edit.after;
    }
    while (record_edit_take(&walk->edits, &walk->edit)) {
        if (record_is_listed(&walk->edit.after.value)) {
            return &walk->edit.after;
        }
    }
    return NULL;
}

// One thread's part of the work.
struct share {
    const struct sieve *sieve;
    struct record_walk records;
    bool ok;
    struct problem problem;
};

// A check probes each of the host's suffixes of two labels or more.
static void prefetch_host(const struct sieve *sieve, struct span host) {
    while (span_find(host, '.') < host.length) {
        sieve_prefetch(sieve, hash_bytes(host.data, host.length, 0));
        span_take(&host, '.');
    }
}

static void verify_share(void *shares, size_t index) {
    struct share *share = (struct share *)shares + index;
    struct url_parser parser = {.to_ascii = idna_to_ascii};
    struct buffer texts[BATCH_COUNT] = {0};
    struct entry entries[BATCH_COUNT];
    bool ok = true;
    for (size_t count = BATCH_COUNT; ok && count == BATCH_COUNT;) {
        const struct record *record;
        for (count = 0; ok && count < BATCH_COUNT && (record = record_walk_next(&share->records));
             count++) {
            ok = record_entry(record, &texts[count], &entries[count]) ||
                 fail_memory(&share->problem);
            prefetch_host(share->sieve, ok ? entry_host(&entries[count]) : SPAN(""));
        }
        for (size_t i = 0; ok && i < count; i++) {
            ok = match_url(share->sieve, &parser, entry_shown(&entries[i])) == MATCH_MAYBE ||
                 fail(&share->problem,
                      "the new filter misses the entry %.*s, so it was not published",
                      (int)entries[i].text.length, entries[i].text.data);
        }
    }
    share->ok = ok;
    for (size_t i = 0; i < BATCH_COUNT; i++) {
        buffer_free(&texts[i]);
    }
    url_parser_free(&parser);
}

bool verify_filter(struct span filter, const struct record_walk *records, struct problem *problem) {
    struct sieve sieve;
    enum sieve_status status = sieve_read(&sieve, filter, true);
    if (status != SIEVE_OK) {
        return fail(problem, "%s", sieve_status_text(status));
    }
    struct share shares[SHARE_COUNT];
    size_t count = records->inventory ? SHARE_COUNT : 1;
    for (size_t i = 0; i < count; i++) {
        shares[i] = (struct share){.sieve = &sieve, .records = *records};
        shares[i].records.next = records->end * i / count;
        shares[i].records.end = records->end * (i + 1) / count;
    }
    parallel_for(count, verify_share, shares);
    for (size_t i = 0; i < count; i++) {
        if (!shares[i].ok) {
            return fail(problem, "%s", shares[i].problem.text);
        }
    }
    return true;
}
