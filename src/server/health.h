// The body of /healthz. Anyone may read it, so it quotes no message, which could name a feed's
// address.
#pragma once

#include "server/site.h"

// A stale list or a failing build passes: a load balancer that dropped every server for those would
// end all protection.
bool health_is_ok(const struct site *site);

void health_append(struct buffer *out, const struct site *site);
