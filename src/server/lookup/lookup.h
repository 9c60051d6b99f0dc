// Safe Browsing's Lookup API over HTTP: from a request to a query, and from its answer to a reply.
#pragma once

#include "server/request.h"

enum MHD_Result lookup_answer_v4(struct request *request);
enum MHD_Result lookup_answer_v5(struct request *request);
