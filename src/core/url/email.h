// E-mail addresses in a path or query. A phishing link names its victim, and the next victim gets
// the same link with another address.
#pragma once

#include "core/base/buffer.h"

#define ANY_EMAIL "*@*"

// Appends a canonical path and query with ANY_EMAIL for each address, which is never longer.
// False, with nothing appended, when it has none.
bool append_without_emails(struct buffer *out, struct span path);
