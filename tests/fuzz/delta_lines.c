// The host file's deltas. The parts of an input are versions of a file; the first is also a delta.
#include "delta_support.h"

// Keeps the lines that are in ascending order, as a build writes them.
static struct span ascending_lines(struct span text) {
    struct buffer kept = {0};
    for (struct span last = SPAN(""); text.length;) {
        struct span line = span_take(&text, '\n');
        if (span_compare(line, last) > 0) {
            buffer_append_span(&kept, line);
            buffer_append_byte(&kept, '\n');
            last = line;
        }
    }
    struct span copy = copy_of(buffer_span(&kept));
    buffer_free(&kept);
    return copy;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const struct delta_kind kind = {line_delta_between, line_delta_join, line_delta_apply};
    struct span parts[VERSION_COUNT];
    struct span versions[VERSION_COUNT];
    split_input(data, size, parts, VERSION_COUNT);
    use_as_delta(kind, parts[0], parts[1], parts[2]);
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        versions[i] = ascending_lines(parts[i]);
    }
    follow_versions(kind, versions);
    free_copies(parts, VERSION_COUNT);
    free_copies(versions, VERSION_COUNT);
    return 0;
}
