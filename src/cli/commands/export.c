#include "export/export.h"
#include "cli/lists.h"
#include "cli/output.h"
#include "export/syntaxes.h"

#include <inttypes.h>

static void say_counts(const struct export_counts *counts) {
    for (enum omission omission = OMITTED_NOT + 1; omission < OMISSION_COUNT; omission++) {
        if (counts->by_omission[omission]) {
            say("left out %" PRIu64 " of the entries: they %s", counts->by_omission[omission],
                omission_text(omission));
        }
    }
    if (counts->on_one_gateway) {
        say("wrote %" PRIu64 " of the entries for one gateway only: they are IPFS content",
            counts->on_one_gateway);
    }
}

static int run_export(const struct arguments *arguments) {
    struct locked_list *list = open_store(arguments);
    if (!list) {
        return EXIT_ERROR;
    }
    const struct export_request request = {option_value(arguments, "format"),
                                           option_is_given(arguments, "include-private"),
                                           print_buffer};
    struct export_counts counts;
    struct problem problem;
    bool ok = export_list(list, &request, &counts, &problem);
    locked_list_close(list);
    if (!ok) {
        return problem.text[0] ? say_problem(&problem) : EXIT_ERROR;
    }
    say_counts(&counts);
    return EXIT_FINE;
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder"),
    {"format", "FORMAT", "what to write", SYNTAX_NAMES, .is_required = true},
    {"include-private", .meaning = "also write the entries that may not be redistributed"},
    {0},
};

const struct command export_command = {
    .name = "export",
    .usage = "--list LIST --format FORMAT [--include-private]",
    .summary = "Write the entries for a DNS server, a proxy or uBlock",
    .about = "What the format cannot hold is left out, and counted on stderr.",
    .options = options,
    .run = run_export,
};
