// Recognises JSON, and what kind it is.
#pragma once

#include "feed/base/input.h"
#include "feed/formats/plan.h"
#include "feed/guess/survey.h"

// Whether the sample starts as JSON, perhaps below a title or a code fence of so many lines.
bool json_signs_find_start(const struct input *input, uint64_t *lines_above);

// Surveys the fields, tells STIX and MISP from other JSON, and refuses what is no feed.
bool json_signs_refine_plan(const struct input *input, struct plan *plan, struct survey *survey);
