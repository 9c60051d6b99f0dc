#include "core/links/domains.h"

enum {
    LABEL_MAX_BYTES = 63
};

static bool has_line(struct span lines, struct span wanted) {
    while (lines.length) {
        size_t start = lines.length / 2;
        while (start && lines.data[start - 1] != '\n') {
            start--;
        }
        struct span after = span_from(lines, start);
        int order = span_compare(wanted, span_take(&after, '\n'));
        if (order == 0) {
            return true;
        }
        lines = order < 0 ? span_first(lines, start) : after;
    }
    return false;
}

bool top_level_domain_exists(struct span domains, struct span host) {
    char label[LABEL_MAX_BYTES];
    size_t start = sizeof label;
    for (; host.length && host.data[host.length - 1] != '.'; host.length--) {
        if (start == 0) {
            return false;
        }
        label[--start] = ascii_lower(host.data[host.length - 1]);
    }
    return has_line(domains, (struct span){label + start, sizeof label - start});
}
