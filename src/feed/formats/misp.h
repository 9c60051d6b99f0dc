// MISP events. The threats are the attributes of a web type that are marked for detection.
#pragma once

#include "feed/values/row.h"

bool misp_is_record(const struct feed_row *record);
bool misp_read_record(struct reading *reading, const struct feed_row *record);
