#include "native/text/duration.h"

#include "core/base/bytes.h"

#include <stdlib.h>
#include <strings.h>

bool duration_parse(const char *name, const char *text, int64_t *seconds, struct problem *problem) {
    static const struct {
        const char *name;
        int seconds;
    } units[] = {
        {"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}, {"weeks", 604800}};
    char *end;
    long long count = strtoll(text, &end, 10);
    struct span unit = span_trim(span_of(end));
    for (size_t i = 0; i < COUNT_OF(units) && unit.length && count > 0 && count < 1000000; i++) {
        if (strncasecmp(units[i].name, unit.data, unit.length) == 0) {
            *seconds = count * units[i].seconds;
            return true;
        }
    }
    return fail(problem, "%s must be a time such as 12h or 2d, not \"%s\"", name, text);
}
