#pragma once

#include <stddef.h>

typedef void (*parallel_task)(void *context, size_t index);

// Runs the task for each index below `count`, on as many threads as this process has processors,
// and returns when all are done. Tasks start in order. `taskset` limits the threads.
void parallel_for(size_t count, parallel_task task, void *context);
