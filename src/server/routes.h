// From a request to its reply.
#pragma once

#include "server/site.h"

// MHD's request handler, with a `struct site` as its closure. It is called after the headers, then
// for each piece of the body, then at the end.
enum MHD_Result route_request(void *closure, struct MHD_Connection *http, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **request_context);
