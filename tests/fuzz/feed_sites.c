// Popularity lists, allow files and the Public Suffix List.
#include "feed_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct problem problem;
    const char *path = file_of(data, size);
    feed_read_sites(path, &(struct feed_context){0}, &using_sink, &problem);
    feed_read_allowed(path, &(struct feed_context){0}, &using_sink, &problem);
    feed_read_suffixes(path, &(struct feed_context){0}, &using_sink, &problem);
    return 0;
}
