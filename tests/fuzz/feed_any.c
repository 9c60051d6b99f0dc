// Archives, encodings and the recognition of formats.
#include "feed_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return read_as(NULL, NULL, data, size);
}
