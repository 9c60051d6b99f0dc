// Writes a list's entries for other software: DNS servers, proxies and ad blockers.
#pragma once

#include "store/locked_list.h"

// Why an entry is not in an export.
enum omission {
    OMITTED_NOT,
    OMITTED_PRIVATE,
    OMITTED_PATH,
    OMITTED_ADDRESS,
    OMITTED_NAME, // that DNS cannot hold
    OMISSION_COUNT,
};

// As in "3 entries are left out: they ...".
const char *omission_text(enum omission omission);

struct export_request {
    const char *format;
    bool includes_private;
    // Takes and empties the buffer. Returning false ends the export.
    bool (*write)(struct buffer *out);
};

struct export_counts {
    uint64_t by_omission[OMISSION_COUNT];
    uint64_t on_one_gateway; // IPFS content, which the format can name only on one gateway
};

// When `write` fails, the problem is left empty.
bool export_list(struct locked_list *list, const struct export_request *request,
                 struct export_counts *counts, struct problem *problem);
