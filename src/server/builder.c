#include "server/builder.h"

#include "native/system/clock.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_BUILD_MS = 60 * 60 * 1000,
    FIRST_RETRY_MS = 15 * 1000,
    BUILD_NICENESS = 10,
    // As `urlsieve build` exits.
    STATUS_OK = 0,
    STATUS_PARTIAL = 1,
    STATUS_FAILED = 2,
};

const char *build_end_name(enum build_end end) {
    static const char *const names[BUILD_END_COUNT] = {"ok", "partial", "failed", "crashed"};
    return names[end];
}

// This clock runs on while a laptop sleeps, so that the list is rebuilt when it wakes.
static int64_t timer_now(void) {
    return clock_read(CLOCK_BOOTTIME);
}

// A failure is often a network that is not up yet, so the first retries come soon.
static int64_t interval_after(const struct builder *builder) {
    if (!builder->failures) {
        return builder->every_ms;
    }
    int64_t interval = FIRST_RETRY_MS;
    for (unsigned i = 1; i < builder->failures && interval < builder->every_ms; i++) {
        interval *= 2;
    }
    return interval < builder->every_ms ? interval : builder->every_ms;
}

// The pause counts from a build's end, so that a waiting `add` gets its turn however long builds
// are.
static void note_end(struct builder *builder, enum build_end end) {
    builder->process = 0;
    builder->ends[end]++;
    builder->failures = end == BUILD_OK || end == BUILD_PARTIAL ? 0 : builder->failures + 1;
    builder->last_end = end;
    builder->last_ended_at = clock_now();
    int64_t interval = interval_after(builder);
    builder->due_at = timer_now() + interval;
    if (builder->failures) {
        builder->warn("the build published nothing; the next starts in %lld s",
                      (long long)interval / 1000);
    }
}

// The server's stdout holds only the link, so the build's report goes to stderr.
static _Noreturn void become_build(const struct builder *builder) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpriority(PRIO_PROCESS, 0, BUILD_NICENESS);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    // This very program, even after an upgrade has replaced its file.
    execv("/proc/self/exe", (char *const *)builder->arguments);
    builder->warn("cannot run a build: %s", strerror(errno));
    _exit(STATUS_FAILED);
}

static void start(struct builder *builder) {
    builder->started_at = timer_now();
    builder->process = fork();
    if (builder->process == 0) {
        become_build(builder);
    }
    if (builder->process < 0) {
        builder->warn("cannot start a build: %s", strerror(errno));
        note_end(builder, BUILD_FAILED);
    }
}

static enum build_end end_of(int status) {
    if (!WIFEXITED(status)) {
        return BUILD_CRASHED;
    }
    switch (WEXITSTATUS(status)) {
    case STATUS_OK:
        return BUILD_OK;
    case STATUS_PARTIAL:
        return BUILD_PARTIAL;
    default:
        return BUILD_FAILED;
    }
}

static void watch(struct builder *builder) {
    int status;
    if (waitpid(builder->process, &status, WNOHANG) == builder->process) {
        if (WIFSIGNALED(status)) {
            builder->warn("the build was ended by a signal: %s", strsignal(WTERMSIG(status)));
        }
        note_end(builder, end_of(status));
    } else if (timer_now() - builder->started_at > LONGEST_BUILD_MS) {
        builder->warn("the build has not ended in an hour, so it is killed");
        kill(builder->process, SIGKILL);
    }
}

void builder_tick(struct builder *builder) {
    if (builder->process) {
        watch(builder);
    } else if (builder->arguments && timer_now() >= builder->due_at) {
        start(builder);
    }
}

void builder_stop(struct builder *builder) {
    if (builder->process) {
        kill(builder->process, SIGKILL);
        waitpid(builder->process, NULL, 0);
        builder->process = 0;
    }
}
