// Memory for JavaScript to copy into.
#include "export.h"

#include <stdlib.h>

// Aligned to a cache line, so that a filter can be used where it was copied.
EXPORT(allocate) void *export_allocate(size_t size) {
    return size > (size_t)-1 / 2 ? NULL : aligned_alloc(64, (size + 64) / 64 * 64);
}

EXPORT(release) void export_release(void *memory) {
    free(memory);
}
