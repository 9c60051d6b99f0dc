// The scalable counting filter as one run of bytes.
#include "core/bloom/scalable.h"

#include <stdlib.h>

_Static_assert(sizeof(struct scalable_head) == BLOCK_BYTES && sizeof(struct stage) == BLOCK_BYTES,
               "counters start on a cache line");
_Static_assert(sizeof(struct shape) == SHAPE_BYTES && offsetof(struct shape, scattered) == 12,
               "a stored shape can be used in place");

size_t scalable_offset(const urlsieve_scalable *filter, uint32_t stage) {
    size_t offset = sizeof *filter->head;
#pragma GCC unroll 1
    for (uint32_t i = 0; i < stage; i++) {
        offset += (size_t)stage_size(&filter->stages[i]->shape);
    }
    return offset;
}

static bool stage_is_valid(const struct stage *stage, size_t room) {
    struct shape shape;
    return room >= sizeof *stage && shape_read(&shape, (const uint8_t *)&stage->shape) &&
           shape.bits % BLOCK_BITS == 0 && stage_size(&shape) <= room && stage->capacity &&
           stage->capacity <= SHAPE_MAX_BITS && stage->first_id <= stage->last_id;
}

COMPACT bool scalable_attach(urlsieve_scalable *filter, uint8_t *image, size_t length) {
    struct scalable_head *head = (struct scalable_head *)image;
    if (length < sizeof *head || filter_check_label(&SCALABLE_LABEL, image, length) ||
        scalable_check_head(head)) {
        return false;
    }
    uint32_t count = head->stage_count;
    if (count == 0 || count > SCALABLE_MAX_STAGES) {
        return false;
    }
    for (uint32_t i = filter->attached; i < count; i++) {
        size_t offset = scalable_offset(filter, i);
        struct stage *stage = (struct stage *)(image + offset);
        if (offset > length || !stage_is_valid(stage, length - offset) ||
            (i && stage->first_id < filter->stages[i - 1]->last_id)) {
            return false;
        }
        filter->stages[i] = stage;
        filter->attached = i + 1;
    }
    return true;
}

COMPACT void scalable_copy_image(const urlsieve_scalable *filter, uint8_t *image) {
    memcpy(image, filter->head, sizeof *filter->head);
    for (uint32_t i = 0; i < filter->attached; i++) {
        const struct stage *stage = filter->stages[i];
        memcpy(image + scalable_offset(filter, i), stage, (size_t)stage_size(&stage->shape));
    }
}

urlsieve_status urlsieve_scalable_to_bytes(const urlsieve_scalable *filter, uint8_t **bytes,
                                           size_t *length) {
    *bytes = NULL;
    urlsieve_status status = scalable_check_copyable(filter);
    if (status) {
        return status;
    }
    *length = scalable_offset(filter, filter->attached) + FILTER_CHECKSUM_BYTES;
    *bytes = malloc(*length);
    if (!*bytes) {
        return URLSIEVE_NO_MEMORY;
    }
    scalable_copy_image(filter, *bytes);
    filter_seal(*bytes, *length);
    return URLSIEVE_OK;
}

static urlsieve_status load_image(urlsieve_scalable *filter, const void *image, size_t length) {
    filter->stages_with_head = SCALABLE_MAX_STAGES;
    filter->head = filter_allocate(length);
    if (!filter->head) {
        return URLSIEVE_NO_MEMORY;
    }
    if (!scalable_attach(filter, memcpy(filter->head, image, length), length) ||
        scalable_offset(filter, filter->attached) != length) {
        return URLSIEVE_DAMAGED;
    }
    filter->stages_with_head = filter->attached;
    return URLSIEVE_OK;
}

urlsieve_status urlsieve_scalable_from_bytes(const void *bytes, size_t length,
                                             urlsieve_scalable **filter) {
    *filter = NULL;
    urlsieve_status status =
        filter_check_sealed(&SCALABLE_LABEL, sizeof(struct scalable_head), bytes, length);
    if (status) {
        return status;
    }
    *filter = filter_allocate(sizeof **filter);
    if (!*filter) {
        return URLSIEVE_NO_MEMORY;
    }
    return scalable_keep_if_ok(filter, load_image(*filter, bytes, length - FILTER_CHECKSUM_BYTES));
}
