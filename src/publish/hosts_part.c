// The hosts file: the newest 50,000 whole hosts in plain text, for `newestHosts()`.
//
// The ledger keeps somewhat more, with their ranks, so that a patch knows which hosts move up when
// others are delisted. That pool is in the order of the names, and has every host that ranks above
// its floor.
#include "native/text/text_sort.h"
#include "publish/delta_writer.h"
#include "publish/version.h"
#include "store/fields.h"

enum {
    HOST_COUNT = 50000,
    POOL_COUNT = 60000,
};

struct ranked_host {
    uint64_t rank;
    struct span name; // empty at the end of a pool
};

static void append_host(struct buffer *pool, struct ranked_host host) {
    buffer_append(pool, &host.rank, sizeof host.rank);
    field_append(pool, host.name);
}

static struct ranked_host take_host(struct span *pool) {
    if (!pool->length) {
        return (struct ranked_host){0};
    }
    uint64_t rank = load_u64(pool->data);
    *pool = span_from(*pool, sizeof rank);
    return (struct ranked_host){rank, field_take(pool)};
}

// Publishes the newest of the ledger's next pool. A patched one may have run short of them, or
// grown too large.
static bool publish_pool(struct version *version, bool is_patched, struct problem *problem) {
    struct ledger *ledger = &version->ledger;
    struct buffer ranks = {0};
    struct span pool = buffer_span(&ledger->ranked_hosts.next);
    for (struct span rest = pool; rest.length;) {
        buffer_append(&ranks, &(uint64_t){take_host(&rest).rank}, sizeof(uint64_t));
    }
    size_t count = BUFFER_COUNT(&ranks, uint64_t);
    struct cut cut = cut_at(&ranks, HOST_COUNT);
    bool is_complete = !ledger->hosts_floor || cut.floor > (uint64_t)ledger->hosts_floor;
    struct buffer lines = {0};
    for (struct ranked_host host; (host = take_host(&pool)).name.length;) {
        if (cut_admits(&cut, host.rank)) {
            buffer_append_span(&lines, host.name);
            buffer_append_byte(&lines, '\n');
        }
    }
    struct tracked_update update = {.kind = FILE_HOSTS,
                                    .contents = buffer_span(&lines),
                                    .version = version->manifest->version,
                                    .previous =
                                        version_readable_past(version, &version->previous->hosts)};
    bool has_memory = !ranks.failed && !lines.failed && !ledger->ranked_hosts.next.failed;
    bool ok = (has_memory || fail_memory(problem)) &&
              (!is_patched || (is_complete && count <= 2 * (size_t)POOL_COUNT)) &&
              publish_with_deltas(&version->writer, update, &version->manifest->hosts, problem);
    ledger->ranked_hosts.is_replaced = true;
    buffer_free(&ranks);
    buffer_free(&lines);
    return ok;
}

// The edited hosts in the order of their names. Each one's value is its place in `ranks`, where 0
// stands for one that is not to be in the pool.
static void rank_edited_hosts(const struct version *version, struct text_set *names,
                              struct buffer *ranks) {
    struct span edits = buffer_span(&version->merged.edits);
    struct buffer text = {0};
    struct entry entry;
    for (struct record_edit edit; record_edit_take(&edits, &edit);) {
        if (key_is_host(edit.after.key) && record_entry(&edit.after, &text, &entry)) {
            uint64_t rank = rank_of(&edit.after.value);
            if (plain_kind_of(&edit.after.value, &entry, &version->list->feeds) != PLAIN_HOST ||
                rank < (uint64_t)version->ledger.hosts_floor) {
                rank = 0;
            }
            text_set_append(names, entry.text, (uint32_t)BUFFER_COUNT(ranks, uint64_t));
            buffer_append(ranks, &rank, sizeof rank);
        }
    }
    text_set_sort(names);
    ranks->failed |= text.failed || text_set_has_failed(names);
    buffer_free(&text);
}

static void patch_pool(struct ledger_bytes *pool, const struct text_set *names,
                       const uint64_t *ranks) {
    struct span rest = pool->stored;
    struct ranked_host old = take_host(&rest);
    for (size_t i = 0; i < text_set_count(names); i++) {
        struct ranked_host edited = {ranks[text_set_item(names, i)->value], text_set_at(names, i)};
        for (; old.name.length && span_compare(old.name, edited.name) <= 0;
             old = take_host(&rest)) {
            if (!span_equals(old.name, edited.name)) {
                append_host(&pool->next, old);
            }
        }
        if (edited.rank) {
            append_host(&pool->next, edited);
        }
    }
    if (old.name.length) {
        append_host(&pool->next, old);
        buffer_append_span(&pool->next, rest);
    }
}

static bool patch_hosts(struct version *version, struct problem *problem) {
    struct text_set names = {0};
    struct buffer ranks = {0};
    rank_edited_hosts(version, &names, &ranks);
    bool ok = !ranks.failed;
    if (ok && ranks.length) {
        patch_pool(&version->ledger.ranked_hosts, &names, BUFFER_ITEMS(&ranks, uint64_t));
        ok = publish_pool(version, true, problem);
    } else {
        version->manifest->hosts = version->previous->hosts;
    }
    text_set_free(&names);
    buffer_free(&ranks);
    return ok;
}

static bool rebuild_hosts(struct version *version, struct problem *problem) {
    const struct inventory *inventory = &version->inventory;
    struct text_set names = {0};
    version->ledger.hosts_floor =
        (int64_t)inventory_choose_newest(inventory, PLAIN_HOST, POOL_COUNT, &names);
    text_set_sort(&names);
    struct buffer *pool = &version->ledger.ranked_hosts.next;
    pool->length = 0;
    pool->failed = text_set_has_failed(&names);
    for (size_t i = 0; i < text_set_count(&names); i++) {
        uint64_t rank = inventory_item(inventory, text_set_item(&names, i)->value)->rank;
        append_host(pool, (struct ranked_host){rank, text_set_at(&names, i)});
    }
    text_set_free(&names);
    return publish_pool(version, false, problem);
}

const struct part hosts_part = {patch_hosts, rebuild_hosts};
