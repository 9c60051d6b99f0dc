#include "core/match/sieve.h"

const char *sieve_status_text(enum sieve_status status) {
    static const char *const texts[] = {
        [SIEVE_OK] = "fine",
        [SIEVE_NOT_A_FILTER] = "not a urlsieve filter",
        [SIEVE_UNKNOWN_FORMAT] = "the filter's format is unknown to this release",
        [SIEVE_WRONG_CHECKSUM] = "the filter is damaged: its checksum is wrong",
        [SIEVE_BAD_STAGE_COUNT] = "the filter has an impossible number of stages",
        [SIEVE_BAD_STAGE] = "the filter has a stage that does not fit it",
        [SIEVE_WRONG_LENGTH] = "the filter's length does not match its header",
    };
    return texts[status];
}

uint64_t sieve_checksum(struct span bytes) {
    struct span rest = span_from(bytes, SIEVE_AT_CHECKSUM + sizeof(uint64_t));
    return hash_bytes(rest.data, rest.length, load_u64(bytes.data + SIEVE_AT_FORMAT));
}

static enum sieve_status read_stages(struct sieve *sieve, struct span bytes) {
    const uint8_t *header = (const uint8_t *)bytes.data;
    struct span rest = span_from(bytes, SIEVE_HEADER_BYTES);
    for (uint32_t i = 0; i < sieve->stage_count; i++) {
        struct sieve_stage *stage = &sieve->stages[i];
        if (!shape_read(&stage->shape, header + SIEVE_AT_SHAPES + i * SHAPE_BYTES) ||
            shape_filter_bytes(&stage->shape) > rest.length) {
            return SIEVE_BAD_STAGE;
        }
        stage->bits = (const uint8_t *)rest.data;
        rest = span_from(rest, shape_filter_bytes(&stage->shape));
    }
    sieve->exceptions = (const uint8_t *)rest.data;
    bool fits = rest.length == (uint64_t)sieve->exception_count * sizeof(uint64_t);
    return fits ? SIEVE_OK : SIEVE_WRONG_LENGTH;
}

enum sieve_status sieve_read(struct sieve *sieve, struct span bytes, bool is_verified) {
    if (bytes.length < SIEVE_HEADER_BYTES || !span_starts_with(bytes, SPAN(SIEVE_MAGIC))) {
        return SIEVE_NOT_A_FILTER;
    }
    if (load_u32(bytes.data + SIEVE_AT_FORMAT) != SIEVE_FORMAT) {
        return SIEVE_UNKNOWN_FORMAT;
    }
    if (!is_verified && load_u64(bytes.data + SIEVE_AT_CHECKSUM) != sieve_checksum(bytes)) {
        return SIEVE_WRONG_CHECKSUM;
    }
    *sieve = (struct sieve){
        .depth = {load_u32(bytes.data + SIEVE_AT_LABELS), load_u32(bytes.data + SIEVE_AT_STEPS),
                  load_u32(bytes.data + SIEVE_AT_ANY_CASE)},
        .stage_count = load_u32(bytes.data + SIEVE_AT_STAGE_COUNT),
        .exception_count = load_u32(bytes.data + SIEVE_AT_EXCEPTION_COUNT),
    };
    if (sieve->stage_count == 0 || sieve->stage_count > SIEVE_MAX_STAGES) {
        return SIEVE_BAD_STAGE_COUNT;
    }
    return read_stages(sieve, bytes);
}

uint32_t sieve_find_exception(const struct sieve *sieve, uint64_t hash) {
    for (uint32_t low = 0, high = sieve->exception_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint64_t exception = load_u64(sieve->exceptions + middle * sizeof exception);
        if (exception == hash) {
            return middle;
        }
        if (exception < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return sieve->exception_count;
}
