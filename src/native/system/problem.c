#include "native/system/problem.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(struct problem *problem, const char *format, ...) {
    struct problem next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    *problem = next;
    return false;
}

bool fail_errno(struct problem *problem, const char *action, const char *path) {
    return fail(problem, "cannot %s %s: %s", action, path, strerror(errno));
}

bool fail_memory(struct problem *problem) {
    return fail(problem, "out of memory");
}
