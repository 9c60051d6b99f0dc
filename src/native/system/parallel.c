#include "native/system/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 8
};

struct work {
    parallel_task task;
    void *context;
    size_t count;
    atomic_size_t next;
};

static void *take_tasks(void *shared) {
    struct work *work = shared;
    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;) {
        work->task(work->context, index);
    }
    return NULL;
}

static size_t threads_for(size_t count) {
    cpu_set_t processors;
    if (count < 2 || sched_getaffinity(0, sizeof processors, &processors) != 0) {
        return 1;
    }
    size_t threads = (size_t)CPU_COUNT(&processors);
    threads = threads < MOST_THREADS ? threads : MOST_THREADS;
    return threads < count ? threads : count;
}

void parallel_for(size_t count, parallel_task task, void *context) {
    struct work work = {task, context, count, 0};
    pthread_t others[MOST_THREADS];
    size_t started = 0;
    // The caller's thread works too, so one that cannot be started costs only time.
    for (size_t wanted = threads_for(count) - 1; started < wanted; started++) {
        if (pthread_create(&others[started], NULL, take_tasks, &work) != 0) {
            break;
        }
    }
    take_tasks(&work);
    for (size_t i = 0; i < started; i++) {
        pthread_join(others[i], NULL);
    }
}
