#include "build/intake/relay.h"

enum {
    BATCH_BYTES = 1024 * 1024
};

static void *work_on_batch(void *context) {
    struct relay *relay = context;
    relay->has_failed = !relay->work(relay->context, buffer_span(&relay->working));
    return NULL;
}

// Waits for the batch before, and makes the filled one the next. False if there is to be no next.
static bool change_batches(struct relay *relay) {
    if (relay->is_running) {
        pthread_join(relay->thread, NULL);
        relay->is_running = false;
    }
    relay->has_failed |= relay->filling.failed;
    struct buffer filled = relay->filling;
    relay->filling = relay->working;
    relay->filling.length = 0;
    relay->working = filled;
    return !relay->has_failed;
}

bool relay_offer(struct relay *relay) {
    if (relay->filling.length < BATCH_BYTES && !relay->filling.failed) {
        return true;
    }
    if (!change_batches(relay)) {
        return false;
    }
    relay->is_running = pthread_create(&relay->thread, NULL, work_on_batch, relay) == 0;
    if (!relay->is_running) {
        work_on_batch(relay);
    }
    return true;
}

bool relay_finish(struct relay *relay) {
    if (change_batches(relay)) {
        work_on_batch(relay);
    }
    buffer_free(&relay->filling);
    buffer_free(&relay->working);
    return !relay->has_failed;
}
