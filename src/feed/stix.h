// STIX 2 bundles. The threats are the URLs, hosts and addresses that indicators' patterns match.
#pragma once

#include "feed/record.h"

bool stix_is_record(const struct record *record);
bool stix_read_record(struct reading *reading, const struct record *record);
