// Totals for Prometheus. No label comes from a request, so none can tell of a URL or a bucket.
#pragma once

#include "server/site.h"

// Appends Prometheus's text format.
void metrics_append(struct buffer *out, const struct site *site);
