// The canonical form of a host, for those that the vector scan does not recognise as canonical.
#pragma once

#include "core/url/url.h"

// Sets the host fields of `url` from the host as written.
enum url_status host_canonicalize(struct url_parser *parser, struct span written, struct url *url);
