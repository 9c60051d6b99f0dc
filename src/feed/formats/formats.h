// The reader of each format, and what the guesser needs to know of their syntax.
#pragma once

#include "feed/base/input.h"
#include "feed/formats/plan.h"

// lines.c
enum line_kind {
    LINE_COMMENT,
    LINE_LISTED, // a rule, or a URL or host with little before it
    LINE_PROSE,  // words: a heading or a sentence
    LINE_OTHER,  // a hash, markup, JSON, junk
};

// These take a trimmed line that is not blank.
bool line_is_comment(struct span line);
enum line_kind line_kind_of(struct reading *reading, struct span line);
bool lines_read(struct input *input, const struct plan *plan);

// report.c
bool report_read(struct input *input);

// table.c
// Adds the header's names to the plan's columns, and widens the plan to them.
void table_name_columns(const struct input *input, struct plan *plan);
// Shows the rows of the input's sample without reading them.
void table_preview(const struct input *input, const struct plan *plan, feed_row_function visit,
                   void *context);
bool table_read(struct input *input, const struct plan *plan);

// json.c
bool json_read(struct input *input, const struct plan *plan);

// stix.c and misp.c
bool stix_read(struct input *input, const struct plan *plan);
bool misp_is_attribute(const struct feed_row *row);
bool misp_read(struct input *input, const struct plan *plan);

// suffixes.c
bool suffixes_read(struct input *input);
