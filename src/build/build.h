// One build: from a configuration to the list's next version.
#pragma once

#include "build/config.h"
#include "build/report.h"

struct build_request {
    const char *folder;
    const struct config *config;
    bool force; // reads every feed, and takes it whatever the guards say
    bool is_dry_run;
    bool shows_progress;
    warning_function warn;
};

// Start the report from {0}, and free it whatever the result. False when nothing was published.
bool build_run(const struct build_request *request, struct build_report *report,
               struct problem *problem);
