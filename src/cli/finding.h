// A check's result, as a line of output and as an exit status.
#pragma once

#include "list/reader.h"

void finding_append_columns(struct buffer *out, struct span url, const struct finding *finding);
void finding_append_json(struct buffer *out, struct span url, const struct finding *finding);

// The exit status once this verdict has joined those that gave `status`.
int status_after(int status, enum verdict verdict);
