// The configuration file.
#include "feed_support.h"

#include "build/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct config config = {0};
    struct problem problem;
    if (config_read_file(&config, file_of(data, size), &problem)) {
        for (size_t i = 0; i < config_feed_count(&config); i++) {
            struct feed_source feed = config_feed(&config, i)->source;
            if (!feed.name[0] || !feed.location[0]) {
                abort();
            }
        }
    }
    config_free(&config);
    return 0;
}
