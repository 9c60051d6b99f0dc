#include "publish/newest_hosts.h"

#include "core/base/hash.h"
#include "store/text_sort.h"

struct ranked_host {
    uint64_t rank;
    struct span key;
};

// By first-seen date, then by the run that listed it. The digest breaks ties the same way each
// time.
static uint64_t rank_of(const struct record_value *value) {
    return (uint64_t)value->since_day << 48 | (uint64_t)value->run << 16 |
           load_u16(value->digest + 2);
}

static void sift_down(struct ranked_host *heap, size_t at) {
    struct ranked_host moving = heap[at];
    for (size_t child; (child = 2 * at + 1) < NEWEST_HOST_COUNT; at = child) {
        child += child + 1 < NEWEST_HOST_COUNT && heap[child + 1].rank < heap[child].rank;
        if (moving.rank <= heap[child].rank) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

void newest_hosts_offer(struct newest_hosts *hosts, const struct record *record) {
    struct ranked_host host = {rank_of(&record->value), record->key};
    if (BUFFER_COUNT(&hosts->heap, struct ranked_host) < NEWEST_HOST_COUNT) {
        buffer_append(&hosts->heap, &host, sizeof host);
        if (BUFFER_COUNT(&hosts->heap, struct ranked_host) == NEWEST_HOST_COUNT) {
            for (size_t at = NEWEST_HOST_COUNT / 2; at--;) {
                sift_down(BUFFER_ITEMS(&hosts->heap, struct ranked_host), at);
            }
        }
        return;
    }
    struct ranked_host *heap = BUFFER_ITEMS(&hosts->heap, struct ranked_host);
    if (host.rank > heap[0].rank) {
        heap[0] = host;
        sift_down(heap, 0);
    }
}

bool newest_hosts_write(const struct newest_hosts *hosts, struct buffer *out) {
    struct text_set names = {0};
    struct buffer text = {0};
    bool ok = !hosts->heap.failed;
    for (size_t i = 0; ok && i < BUFFER_COUNT(&hosts->heap, struct ranked_host); i++) {
        struct record record = {.key = BUFFER_ITEMS(&hosts->heap, struct ranked_host)[i].key};
        struct entry entry;
        ok = record_entry(&record, &text, &entry) &&
             text_set_add(&names, entry.text, hash_bytes(text.data, text.length, 0));
    }
    text_set_sort(&names);
    for (size_t i = 0; i < text_set_count(&names); i++) {
        buffer_append_span(out, text_set_text(&names, text_set_item(&names, i)));
        buffer_append_byte(out, '\n');
    }
    text_set_free(&names);
    buffer_free(&text);
    return ok && !out->failed;
}

void newest_hosts_free(struct newest_hosts *hosts) {
    buffer_free(&hosts->heap);
}
