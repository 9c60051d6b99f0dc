// Native code reports a failure by returning false with the cause in a `struct problem`.
// Only the command prints it.
#pragma once

#include <stdbool.h>

struct problem {
    char text[2048];
};

// Sets the cause and returns false. The arguments may include the problem's own text.
__attribute__((format(printf, 2, 3))) bool fail(struct problem *problem, const char *format, ...);

// "cannot ACTION PATH: strerror(errno)"
bool fail_errno(struct problem *problem, const char *action, const char *path);
bool fail_memory(struct problem *problem);

// Tells the operator of something that does not stop the work.
typedef __attribute__((format(printf, 1, 2))) void (*warning_function)(const char *format, ...);
