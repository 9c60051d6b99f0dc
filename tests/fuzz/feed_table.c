// CSV, with and without a column asked for.
#include "feed_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return read_as("csv", size % 4 ? NULL : "url,2", data, size);
}
