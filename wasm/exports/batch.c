#include "batch.h"

#include "export.h"

struct batch batch;

EXPORT(batch) void *export_batch(void) {
    return &batch;
}

// The bytes that so many UTF-16 units take at the start of valid UTF-8. SIZE_MAX inside a pair.
static size_t bytes_of_units(const char *text, int32_t units) {
    size_t at = 0;
    while (units > 0) {
        if (units >= 8 && !(load_u64(text + at) & UINT64_C(0x8080808080808080))) {
            at += 8;
            units -= 8;
            continue;
        }
        uint8_t lead = (uint8_t)text[at];
        size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
        at += length;
        units -= length == 4 ? 2 : 1;
    }
    return units ? SIZE_MAX : at;
}

bool batch_split(struct span joined, size_t count, struct span texts[BATCH_TEXTS]) {
    size_t units_left = 0;
    for (size_t i = 0; i < count; i++) {
        units_left += batch.lengths[i];
    }
    for (size_t i = 0; i < count; i++) {
        uint16_t units = batch.lengths[i];
        size_t length = joined.length == units_left ? units : bytes_of_units(joined.data, units);
        if (length == SIZE_MAX) {
            return false;
        }
        texts[i] = span_first(joined, length);
        joined = span_from(joined, length);
        units_left -= units;
    }
    return true;
}
