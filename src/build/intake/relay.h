// Hands batches of work to a second core, one at a time and in order, while the next is filled.
#pragma once

#include "core/base/buffer.h"

#include <pthread.h>
#include <semaphore.h>

// Set `work` and `context`, and leave the rest zero.
struct relay {
    bool (*work)(void *context, struct span batch); // false ends the relay
    void *context;
    struct buffer filling; // for the caller to append to

    struct buffer working;
    bool has_failed;
    bool has_thread; // which starts with the first full batch
    pthread_t thread;
    sem_t passed, done; // between these two, `working` and `has_failed` belong to the thread
};

// Passes the batch on if it is full. False once some work has failed.
bool relay_offer(struct relay *relay);

// Does what is left and frees the relay. False if any work failed, or memory ran out.
bool relay_finish(struct relay *relay);
