// Analysts' reports.
#include "feed_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return read_as("report", NULL, data, size);
}
