// Counts what kinds of lines a sample has.
#pragma once

#include "feed/formats/plan.h"
#include "feed/guess/layout.h"

// Comments are left out of all counts.
struct line_signs {
    size_t lines, listed, plain, defanged, bulleted;
    uint64_t title_line; // a first line that starts with a host, but is none to list

    size_t prose_above, prose_within; // before and after the first line with a link or JSON
    bool has_only_title;              // as its prose above
    size_t prose_outside_rows, defanged_outside_rows;

    size_t paired; // have a second URL or host that could as well be the threat
    struct span first_pair;
    uint64_t first_pair_line;

    enum format rule_format; // whose rules most lines are, or FORMAT_LINES
    struct span sinkhole;    // the stored one, or the live address that all resolver rules give
    bool has_json_key;       // as in `"whitelist": [`
};

// The layout serves only to tell which lines are outside its rows.
struct line_signs line_signs_of(const struct input *input, const struct layout *layout);
