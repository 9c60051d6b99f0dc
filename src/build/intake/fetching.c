#include "build/intake/fetching.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    EXTRA_THREADS = 5
};

struct queue {
    const struct config *config;
    const struct feed_context *context;
    struct fetch *fetches;
    atomic_size_t next;
};

static void *work(void *context) {
    struct queue *queue = context;
    for (size_t i; (i = atomic_fetch_add(&queue->next, 1)) < config_feed_count(queue->config);) {
        struct fetch *fetch = &queue->fetches[i];
        fetch->status = feed_fetch(&config_feed(queue->config, i)->source, queue->context,
                                   &fetch->copy, &fetch->problem);
    }
    return NULL;
}

void fetch_feeds(const struct config *config, const struct feed_context *context,
                 struct fetch *fetches) {
    struct queue queue = {.config = config, .context = context, .fetches = fetches};
    pthread_t threads[EXTRA_THREADS];
    size_t started = 0;
    while (started < EXTRA_THREADS && started + 1 < config_feed_count(config) &&
           pthread_create(&threads[started], NULL, work, &queue) == 0) {
        started++;
    }
    work(&queue);
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
}
