// The canonical form of a path and query, and the forms in which they are matched.
#pragma once

#include "core/url/url.h"

// Appends Safe Browsing's form. False when out of memory.
bool path_append_canonical(struct url_parser *parser, const struct url *url, struct buffer *out);

// The path and query that a browser sends, with their escapes as written. They last until the next
// such call. False when out of memory.
bool path_as_sent(struct url_parser *parser, const struct url *url, struct span *sent);

enum {
    PATH_MAX_FORMS = 8
};

// A matching form has no slash at the end of its path, no empty query, and "&" for "&amp;". The
// root is empty, or "/?query".
//
// The first is the path as a browser sends it: a dot segment or a '?' that only unescaping brings
// out stays escaped. Where there is one, Safe Browsing's reading follows. Where the first has
// e-mail addresses, it comes once more with a placeholder for each, and where it ends in the spaces
// that copied text brings along, once more without them. With `any_case` all of them
// follow again in lower case.
struct path_forms {
    struct span forms[PATH_MAX_FORMS];
    size_t count;
    size_t exact_count; // those before the lower-case ones
};

// The forms point into the URL's text or the parser. False when out of memory.
bool path_forms_of(struct url_parser *parser, const struct url *url, bool any_case,
                   struct path_forms *forms);

// The same without the vector scan, which tests hold to it.
bool path_forms_general(struct url_parser *parser, const struct url *url, bool any_case,
                        struct path_forms *forms);
