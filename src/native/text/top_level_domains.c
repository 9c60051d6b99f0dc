#include "native/text/top_level_domains.h"

#include "native/system/embed.h"

EMBED(built_in_domains, "filters/top-level-domains.txt");

struct span top_level_domains(void) {
    return span_of(built_in_domains);
}
