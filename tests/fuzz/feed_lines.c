// Plain lists, and the rules of ad blockers and resolvers.
#include "feed_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"lines", "hosts", "adblock", "rpz"};
    return read_as(formats[size % COUNT_OF(formats)], NULL, data, size);
}
