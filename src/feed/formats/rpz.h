// Response policy zones: "one.example CNAME ." blocks a name, "CNAME rpz-passthru." allows it.
#pragma once

#include "feed/base/reading.h"

struct zone_name {
    char text[600]; // a name and an origin, without the final dot
};

// What earlier lines said. Start from {.reading = …}.
struct zone {
    struct reading *reading;
    struct zone_name origin, apex;
    bool in_parentheses;
};

// Whether the line can only be part of a zone, whatever list it stands in.
bool rpz_is_zone_line(struct span line);

bool rpz_read_line(struct zone *zone, uint64_t number, struct span line);
