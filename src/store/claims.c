#include "store/claims.h"

#include "core/base/hash.h"
#include "store/text_sort.h"

#include <sodium.h>

static uint32_t pack(struct claim claim) {
    return (uint32_t)claim.since_day << 16 | (uint32_t)claim.exclusion << 8 | claim.category << 1 |
           claim.delists;
}

static struct claim unpack(uint32_t packed, uint8_t feed) {
    return (struct claim){feed, (enum category)(packed >> 1 & 0x7f), (uint16_t)(packed >> 16),
                          (uint8_t)(packed >> 8), packed & 1};
}

enum claim_status claims_add(struct claims *claims, const struct entry *entry, struct claim claim) {
    // A secret seed keeps a feed from crowding one part of the table.
    while (!claims->seed) {
        claims->seed = randombytes_random();
    }
    struct buffer *text = &claims->scratch;
    text->length = 0;
    struct span tail = record_key_of(entry, text);
    buffer_append(text, (char[]){0, (char)claim.feed}, 2);
    buffer_append_span(text, tail);
    size_t count = claims_count(claims);
    struct text_item *item = text->failed
                                 ? NULL
                                 : text_set_add(&claims->set, buffer_span(text),
                                                hash_bytes(text->data, text->length, claims->seed));
    if (!item) {
        return CLAIM_NO_MEMORY;
    }
    bool is_new = claims_count(claims) > count;
    struct claim earlier = is_new ? claim : unpack(item->value, claim.feed);
    claim.since_day = earlier.since_day < claim.since_day ? earlier.since_day : claim.since_day;
    claim.category = earlier.category > claim.category ? earlier.category : claim.category;
    item->value = pack(claim);
    return is_new ? CLAIM_NEW : CLAIM_REPEATED;
}

void claims_sort(struct claims *claims) {
    text_set_sort(&claims->set);
}

struct claim claims_at(const struct claims *claims, size_t index, struct span *key,
                       struct span *tail) {
    enum {
        AHEAD = 8
    };
    const struct text_item *item = text_set_item(&claims->set, index);
    if (index + AHEAD < claims_count(claims)) {
        __builtin_prefetch(text_set_text(&claims->set, item + AHEAD).data);
    }
    struct span text = text_set_text(&claims->set, item);
    *key = span_take(&text, '\0');
    *tail = span_from(text, 1);
    return unpack(item->value, (uint8_t)text.data[0]);
}

size_t claims_store_bytes(const struct claims *claims) {
    // A page may be a third full, and a long tail takes whole pages.
    return (claims->set.text.length + claims_count(claims) * 48) * 3;
}

void claims_free(struct claims *claims) {
    text_set_free(&claims->set);
    buffer_free(&claims->scratch);
}
