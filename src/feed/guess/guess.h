// Makes a file's plan from a sample: its first MiB. The source's options come first, then the
// stored plan as far as it still fits, and only then a guess.
#pragma once

#include "feed/base/input.h"
#include "feed/formats/plan.h"
#include "feed/guess/survey.h"

// A table or JSON also gets its columns and their `survey`. Free both, whatever the result.
bool guess_plan(const struct input *input, struct plan *plan, struct survey **survey);
