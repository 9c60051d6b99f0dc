#include "store/claims.h"

#include "core/base/hash.h"
#include "native/text/text_sort.h"

#include <sodium.h>

// A claim in the 32 bits that a text's item has for it. The feed is part of the text.
union packed_claim {
    uint32_t number;
    struct {
        unsigned since_day : 16, exclusion : 8, category : 3;
        unsigned delists : 1, narrows : 1, forgets : 1, is_widened : 1, is_private : 1;
    };
};

static uint32_t pack(struct claim claim) {
    return (union packed_claim){.since_day = claim.since_day,
                                .exclusion = claim.exclusion,
                                .category = claim.category,
                                .delists = claim.delists,
                                .narrows = claim.narrows,
                                .forgets = claim.forgets,
                                .is_widened = claim.is_widened,
                                .is_private = claim.is_private}
        .number;
}

static struct claim unpack(uint32_t number, uint8_t feed) {
    union packed_claim packed = {number};
    return (struct claim){.feed = feed,
                          .category = (enum category)packed.category,
                          .since_day = packed.since_day,
                          .exclusion = packed.exclusion,
                          .delists = packed.delists,
                          .narrows = packed.narrows,
                          .forgets = packed.forgets,
                          .is_widened = packed.is_widened,
                          .is_private = packed.is_private};
}

// Naming an entry outright counts for more than widening to it, and that for more than taking it
// back.
static int weight_of(struct claim claim) {
    if (claim.forgets || claim.narrows) {
        return 0;
    }
    return claim.is_widened ? 1 : 2;
}

static struct claim combine(struct claim earlier, struct claim later) {
    if (later.feed == MANUAL_FEED && !later.narrows) {
        return later;
    }
    if (weight_of(earlier) != weight_of(later)) {
        return weight_of(earlier) > weight_of(later) ? earlier : later;
    }
    later.since_day = earlier_day(earlier.since_day, later.since_day);
    later.category = earlier.category > later.category ? earlier.category : later.category;
    later.is_private |= earlier.is_private;
    return later;
}

static uint64_t hash_of(const struct claims *claims, const struct entry *entry, uint8_t feed) {
    return hash_bytes(entry->text.data, entry->text.length, claims->seed + feed);
}

// Leaves the text of that claim in `scratch`, and returns its hash.
static uint64_t spell(struct claims *claims, const struct entry *entry, uint8_t feed) {
    // A secret seed keeps a feed from crowding one part of the table.
    while (!claims->seed) {
        claims->seed = randombytes_random();
    }
    struct buffer *text = &claims->scratch;
    text->length = 0;
    struct span tail = record_key_of(entry, text);
    buffer_append(text, (char[]){0, (char)feed}, 2);
    buffer_append_span(text, tail);
    return hash_of(claims, entry, feed);
}

void claims_prefetch(const struct claims *claims, const struct entry *entry, uint8_t feed) {
    text_set_prefetch(&claims->set, hash_of(claims, entry, feed));
}

enum claim_status claims_add(struct claims *claims, const struct entry *entry, struct claim claim) {
    uint64_t hash = spell(claims, entry, claim.feed);
    size_t count = claims_count(claims);
    struct text_item *item = claims->scratch.failed
                                 ? NULL
                                 : text_set_add(&claims->set, buffer_span(&claims->scratch), hash);
    if (!item) {
        return CLAIM_NO_MEMORY;
    }
    bool is_new = claims_count(claims) > count;
    item->value = pack(is_new ? claim : combine(unpack(item->value, claim.feed), claim));
    return is_new ? CLAIM_NEW : CLAIM_REPEATED;
}

// NULL unless the feed names the entry.
static struct text_item *find(struct claims *claims, const struct entry *entry, uint8_t feed) {
    uint64_t hash = spell(claims, entry, feed);
    const struct text_item *item = text_set_find(&claims->set, buffer_span(&claims->scratch), hash);
    return item && !unpack(item->value, feed).forgets ? (struct text_item *)item : NULL;
}

bool claims_set_exclusion(struct claims *claims, const struct entry *entry, uint8_t feed,
                          uint8_t exclusion) {
    struct text_item *item = find(claims, entry, feed);
    if (item) {
        struct claim claim = unpack(item->value, feed);
        claim.exclusion = exclusion;
        item->value = pack(claim);
    }
    return item;
}

bool claims_withdraw(struct claims *claims, const struct entry *entry, uint8_t feed) {
    struct text_item *item = find(claims, entry, feed);
    if (item) {
        item->value = pack((struct claim){.forgets = true});
    }
    return item;
}

void claims_sort(struct claims *claims) {
    text_set_sort(&claims->set);
}

struct claim claims_at(const struct claims *claims, size_t index, struct span *key,
                       struct span *tail) {
    enum {
        AHEAD = 16
    };
    const struct text_item *item = text_set_item(&claims->set, index);
    if (index + AHEAD < claims_count(claims)) {
        // Searching a text reads on into the next cache line.
        const char *later = text_set_text(&claims->set, item + AHEAD).data;
        __builtin_prefetch(later);
        __builtin_prefetch(later + 64);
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
