// STIX 2 bundles. The threats are the URLs, hosts and addresses that indicators' patterns match.
#pragma once

#include "feed/values/row.h"

bool stix_is_record(const struct feed_row *record);
bool stix_read_record(struct reading *reading, const struct feed_row *record);
