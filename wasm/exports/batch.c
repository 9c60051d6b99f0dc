#include "batch.h"

uint8_t batch_answers[BATCH_TEXTS];

bool batch_split(struct span joined, size_t count, struct span texts[BATCH_TEXTS]) {
    const char *end = joined.data + joined.length;
    for (size_t i = 0; i < count; i++) {
        texts[i] = span_take(&joined, '\0');
    }
    return texts[count - 1].data + texts[count - 1].length == end;
}
