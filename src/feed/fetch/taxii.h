// A TAXII server gives a collection in pages, each of which says whether there is more.
#pragma once

#include "feed/fetch/http.h"

// After `reply` to `request`: if that was a page, appends all later pages to the request's file and
// makes `reply` describe the whole.
enum feed_status taxii_follow_pages(const struct http_request *request, struct http_reply *reply,
                                    struct problem *problem);
