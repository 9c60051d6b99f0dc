// JSON, STIX and MISP.
#include "feed_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"json", "stix", "misp"};
    return read_as(formats[size % COUNT_OF(formats)], NULL, data, size);
}
