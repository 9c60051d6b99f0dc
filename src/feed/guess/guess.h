// Makes a file's plan from a sample: its first MiB. The source's options come first, then the
// stored plan as far as it still fits, and only then a guess.
#pragma once

#include "feed/base/input.h"
#include "feed/formats/plan.h"
#include "feed/guess/survey.h"

enum {
    SAMPLE_LINES = 2000 // how many lines are looked at to recognise a format
};

// The plan's columns are allocated in any case. So is `survey`, for column_choice_check, if
// columns were chosen.
bool guess_plan(const struct input *input, struct plan *plan, struct survey **survey);

// guess_json.c
// Whether it is JSON, perhaps below a title or a code fence of so many lines.
bool guess_is_json(const struct input *input, uint64_t *lines_above);
// Tells STIX and MISP from other JSON, whose fields it surveys.
bool guess_json(const struct input *input, struct plan *plan, struct survey *survey);

// guess_lines.c
// The format whose rules most lines are, or FORMAT_LINES. Sets the plan's sinkhole.
enum format guess_rule_format(const struct input *input, struct plan *plan);
// Finds a list's title and bullets. Refuses one whose lines are columns with blanks between them.
bool guess_list(const struct input *input, struct plan *plan);
