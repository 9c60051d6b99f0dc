#include "build/intake/relay.h"

#include <errno.h>

enum {
    BATCH_BYTES = 256 * 1024
};

static void wait_for(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0 && errno == EINTR) {
    }
}

static void work_on(struct relay *relay, struct buffer *batch) {
    relay->has_failed =
        relay->has_failed || batch->failed || !relay->work(relay->context, buffer_span(batch));
    batch->length = 0;
}

// An empty batch ends it.
static void *run_thread(void *context) {
    struct relay *relay = context;
    for (wait_for(&relay->passed); relay->working.length; wait_for(&relay->passed)) {
        work_on(relay, &relay->working);
        sem_post(&relay->done);
    }
    return NULL;
}

static bool start_thread(struct relay *relay) {
    return sem_init(&relay->passed, 0, 0) == 0 && sem_init(&relay->done, 0, 1) == 0 &&
           pthread_create(&relay->thread, NULL, run_thread, relay) == 0;
}

bool relay_offer(struct relay *relay) {
    if (relay->filling.length < BATCH_BYTES) {
        return !relay->filling.failed;
    }
    relay->has_thread = relay->has_thread || start_thread(relay);
    if (!relay->has_thread) {
        work_on(relay, &relay->filling);
        return !relay->has_failed;
    }
    wait_for(&relay->done);
    bool ok = !relay->has_failed;
    struct buffer emptied = relay->working;
    relay->working = relay->filling;
    relay->filling = emptied;
    sem_post(&relay->passed);
    return ok;
}

bool relay_finish(struct relay *relay) {
    if (relay->has_thread) {
        wait_for(&relay->done);
        sem_post(&relay->passed);
        pthread_join(relay->thread, NULL);
        sem_destroy(&relay->passed);
        sem_destroy(&relay->done);
    }
    work_on(relay, &relay->filling);
    buffer_free(&relay->filling);
    buffer_free(&relay->working);
    return !relay->has_failed;
}
