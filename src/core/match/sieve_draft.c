#include "core/match/sieve_draft.h"

#include "core/bloom/sizing.h"

enum {
    PREFETCHED = 16
};

// docs/formats.md has the measurements behind these figures.
double sieve_exposed_probes(size_t excepted_hosts) {
    return excepted_hosts >= 50000 ? 1.23 : 1.6;
}

size_t sieve_keys_of(const struct entry *entry, bool holds_marker, uint64_t keys[2]) {
    keys[0] = expression_of_entry(entry, NULL).hash;
    if (!holds_marker) {
        return 1;
    }
    keys[1] = marker_hash(hash_bytes(entry->text.data, entry->host_length, 0));
    return 2;
}

uint8_t *sieve_draft_add_stage(struct sieve_draft *draft, const struct shape *shape) {
    struct sieve *sieve = &draft->sieve;
    size_t header = sieve->stage_count ? 0 : SIEVE_HEADER_BYTES;
    size_t size = header + shape_filter_bytes(shape);
    char *added = buffer_reserve(&draft->bytes, size);
    if (!added || sieve->stage_count == SIEVE_MAX_STAGES) {
        draft->bytes.failed = true;
        return NULL;
    }
    memset(added, 0, size);
    draft->bytes.length += size;
    uint8_t *bytes = (uint8_t *)draft->bytes.data;
    shape_write(shape, bytes + SIEVE_AT_SHAPES + sieve->stage_count * SHAPE_BYTES);
    sieve->stages[sieve->stage_count++].shape = *shape;
    // The buffer may have moved.
    const uint8_t *bits = bytes + SIEVE_HEADER_BYTES;
    for (uint32_t i = 0; i < sieve->stage_count; i++) {
        sieve->stages[i].bits = bits;
        bits += shape_filter_bytes(&sieve->stages[i].shape);
    }
    return (uint8_t *)added + header;
}

// Without the instruction, which a portable build cannot count on, this is several times quicker
// than a library call for each word.
static unsigned count_block_bits(const uint8_t *block) {
    uint64_t by_byte = 0;
    for (size_t at = 0; at < BLOCK_BYTES; at += sizeof(uint64_t)) {
        uint64_t word = load_u64(block + at);
        word -= word >> 1 & 0x5555555555555555;
        word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
        by_byte += (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
    }
    uint64_t by_pair = (by_byte & 0x00ff00ff00ff00ff) + (by_byte >> 8 & 0x00ff00ff00ff00ff);
    return (unsigned)(by_pair * 0x0001000100010001 >> 48);
}

// The chance that all of a key's positions are set, when that share of the bits is.
static double chance_of_all(const struct shape *shape, double share) {
    double chance = 1;
    for (uint32_t i = 0; i < shape->hashes; i++) {
        chance *= share;
    }
    return chance;
}

// Stages are whole blocks, scattered ones too.
static double stage_rate(const struct sieve_stage *stage) {
    size_t blocks = (size_t)(stage->shape.bits / BLOCK_BITS);
    uint32_t blocks_with[BLOCK_BITS + 1] = {0};
    for (size_t i = 0; i < blocks; i++) {
        blocks_with[count_block_bits(stage->bits + i * BLOCK_BYTES)]++;
    }
    double share_set = 0;
    double blocked_rate = 0;
    for (unsigned bits = 0; bits <= BLOCK_BITS; bits++) {
        double share_of_blocks = (double)blocks_with[bits] / (double)blocks;
        share_set += share_of_blocks * bits / BLOCK_BITS;
        blocked_rate += share_of_blocks * chance_of_all(&stage->shape, (double)bits / BLOCK_BITS);
    }
    return stage->shape.scattered ? chance_of_all(&stage->shape, share_set) : blocked_rate;
}

double sieve_draft_probe_rate(const struct sieve_draft *draft) {
    double rate = 0;
    for (uint32_t i = 0; i < draft->sieve.stage_count; i++) {
        rate += stage_rate(&draft->sieve.stages[i]);
    }
    return rate;
}

// Shell sort: there are a few hundred, and qsort would add a kilobyte to the WebAssembly.
static void sort_hashes(uint64_t *hashes, size_t count) {
    for (size_t gap = count / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (size_t i = gap; i < count; i++) {
            uint64_t hash = hashes[i];
            size_t at = i;
            for (; at >= gap && hashes[at - gap] > hash; at -= gap) {
                hashes[at] = hashes[at - gap];
            }
            hashes[at] = hash;
        }
    }
}

static void except_if_matched(struct sieve_draft *draft, uint64_t hash) {
    if (sieve_stages_have(&draft->sieve, hash)) {
        buffer_append(&draft->exceptions, &hash, sizeof hash);
    }
}

void sieve_draft_except(struct sieve_draft *draft, const struct protections *protections,
                        const uint64_t *others, size_t other_count) {
    for (size_t i = 0; i < text_set_count(&protections->names); i++) {
        if (protections_cover_host(protections, i)) {
            except_if_matched(draft, text_set_item(&protections->names, i)->hash);
        }
    }
    for (size_t i = 0; i < other_count; i++) {
        if (i + PREFETCHED < other_count) {
            sieve_prefetch(&draft->sieve, others[i + PREFETCHED]);
        }
        except_if_matched(draft, others[i]);
    }
    uint64_t *hashes = BUFFER_ITEMS(&draft->exceptions, uint64_t);
    size_t count = BUFFER_COUNT(&draft->exceptions, uint64_t);
    sort_hashes(hashes, count);
    uint32_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || hashes[i] != hashes[i - 1]) {
            hashes[distinct++] = hashes[i];
        }
    }
    draft->sieve.exceptions = (const uint8_t *)hashes;
    draft->sieve.exception_count = distinct;
}

void sieve_draft_admit(struct sieve_draft *draft, const struct entry *entry) {
    struct sieve *sieve = &draft->sieve;
    uint64_t hash = expression_of_entry(entry, &sieve->depth).hash;
    uint64_t *exceptions = BUFFER_ITEMS(&draft->exceptions, uint64_t);
    uint32_t at = sieve_find_exception(sieve, hash);
    if (at < sieve->exception_count) {
        sieve->exception_count--;
        memmove(exceptions + at, exceptions + at + 1, (sieve->exception_count - at) * sizeof hash);
    }
}

void sieve_draft_admit_as(struct sieve_draft *draft, const struct sieve *earlier) {
    struct sieve *sieve = &draft->sieve;
    struct depth *depth = &sieve->depth;
    depth->labels = earlier->depth.labels > depth->labels ? earlier->depth.labels : depth->labels;
    depth->steps = earlier->depth.steps > depth->steps ? earlier->depth.steps : depth->steps;
    depth->any_case |= earlier->depth.any_case;

    uint64_t *exceptions = BUFFER_ITEMS(&draft->exceptions, uint64_t);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sieve->exception_count; i++) {
        bool was_admitted =
            sieve_stages_have(earlier, exceptions[i]) &&
            sieve_find_exception(earlier, exceptions[i]) == earlier->exception_count;
        if (!was_admitted) {
            exceptions[kept++] = exceptions[i];
        }
    }
    sieve->exception_count = kept;
}

bool sieve_draft_seal(struct sieve_draft *draft) {
    struct sieve *sieve = &draft->sieve;
    buffer_append(&draft->bytes, sieve->exceptions, sieve->exception_count * sizeof(uint64_t));
    if (draft->bytes.failed || draft->exceptions.failed) {
        return false;
    }
    char *header = draft->bytes.data;
    store_u64(header, load_u64(SIEVE_MAGIC));
    store_u32(header + SIEVE_AT_FORMAT, SIEVE_FORMAT);
    store_u32(header + SIEVE_AT_STAGE_COUNT, sieve->stage_count);
    store_u32(header + SIEVE_AT_EXCEPTION_COUNT, sieve->exception_count);
    store_u32(header + SIEVE_AT_LABELS, sieve->depth.labels);
    store_u32(header + SIEVE_AT_STEPS, sieve->depth.steps);
    store_u32(header + SIEVE_AT_ANY_CASE, sieve->depth.any_case);
    store_u64(header + SIEVE_AT_CHECKSUM, sieve_checksum(buffer_span(&draft->bytes)));
    return true;
}

void sieve_draft_free(struct sieve_draft *draft) {
    buffer_free(&draft->bytes);
    buffer_free(&draft->exceptions);
}

// Collects a hash for each entry that no listed host covers, and a marker for each of their hosts.
static bool collect_keys(struct entry_set *set, struct url_parser *parser, struct buffer *keys) {
    struct text_set marked = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < entry_set_count(set); i++) {
        struct entry entry = entry_set_at(set, i);
        struct span host = entry_host(&entry);
        struct span cover;
        ok = entry_set_match(set, parser, host, &cover) == URL_OK;
        if (cover.length && cover.data != entry.text.data) {
            continue;
        }
        size_t marked_before = text_set_count(&marked);
        if (ok && !entry_is_host(&entry)) {
            ok = text_set_add(&marked, host, hash_bytes(host.data, host.length, 0));
        }
        uint64_t own[2];
        size_t count = sieve_keys_of(&entry, text_set_count(&marked) > marked_before, own);
        buffer_append(keys, own, count * sizeof *own);
    }
    text_set_free(&marked);
    return ok && !keys->failed;
}

bool sieve_draft_from_set(struct sieve_draft *draft, struct entry_set *set,
                          struct url_parser *parser, const struct protections *protections,
                          double false_hit_rate) {
    struct buffer keys = {0};
    bool ok = collect_keys(set, parser, &keys);
    size_t count = BUFFER_COUNT(&keys, uint64_t);
    double probe_rate = false_hit_rate / sieve_exposed_probes(protections->host_count);
    struct shape shape;
    ok = ok && sizing_choose(count + 1, probe_rate * SIEVE_BASE_SHARE, &shape);
    uint8_t *bits = ok ? sieve_draft_add_stage(draft, &shape) : NULL;
    for (size_t i = 0; bits && i < count; i++) {
        probe_add(&shape, bits, BUFFER_ITEMS(&keys, uint64_t)[i]);
    }
    buffer_free(&keys);
    if (!bits) {
        return false;
    }
    sieve_draft_except(draft, protections, NULL, 0);
    for (size_t i = 0; i < entry_set_count(set); i++) {
        struct entry entry = entry_set_at(set, i);
        sieve_draft_admit(draft, &entry);
    }
    return sieve_draft_seal(draft);
}
