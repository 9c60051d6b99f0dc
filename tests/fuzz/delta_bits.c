// The filter's deltas. The parts of an input are versions of a file; the first is also a delta.
#include "delta_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const struct delta_kind kind = {bit_delta_between, bit_delta_join, bit_delta_apply};
    struct span parts[VERSION_COUNT];
    split_input(data, size, parts, VERSION_COUNT);
    use_as_delta(kind, parts[0], parts[1], parts[2]);
    follow_versions(kind, parts);
    free_copies(parts, VERSION_COUNT);
    return 0;
}
