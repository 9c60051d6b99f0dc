// Decides which columns of a table, or fields in JSON, hold the threats. Beside them stand the
// attacked brand and the tracker's own pages, so a doubt ends in a refusal and never in a guess.
#pragma once

#include "feed/guess/survey.h"

// Gives each column its role and use: by the source's options, the stored plan, or its merit.
bool column_choice_make(struct survey *survey, bool saw_all);

// Refuses if no column was chosen. In JSON, one may appear at any time until the file's end.
bool column_choice_check(const struct survey *survey);
