#include "store/exclusions.h"

#include "native/system/embed.h"
#include "native/text/idna.h"

EMBED(built_in_sites, "filters/protected.txt");
EMBED(built_in_suffixes, "filters/public-suffixes.txt");

bool exclusions_prepare(struct exclusions *exclusions, struct problem *problem) {
    exclusions->parser.to_ascii = idna_to_ascii;
    bool ok =
        !exclusions->sites.failed && !exclusions->suffixes.failed &&
        protections_add_suffixes(&exclusions->protections, span_of(built_in_suffixes)) &&
        protections_add_suffixes(&exclusions->protections, buffer_span(&exclusions->suffixes)) &&
        protections_add_sites(&exclusions->protections, span_of(built_in_sites)) &&
        protections_add_sites(&exclusions->protections, buffer_span(&exclusions->sites));
    return ok || fail_memory(problem);
}

void exclusions_load(struct exclusions *exclusions, struct database *database) {
    buffer_append_span(&exclusions->sites, database_text(database, "protected"));
    buffer_append_span(&exclusions->suffixes, database_text(database, "suffixes"));
}

void exclusions_save(const struct exclusions *exclusions, struct database *database) {
    database_set_text(database, "protected", buffer_span(&exclusions->sites));
    database_set_text(database, "suffixes", buffer_span(&exclusions->suffixes));
}

uint8_t exclusions_judge(struct exclusions *exclusions, const struct entry *entry) {
    struct span cover = {0};
    if (entry_set_count(&exclusions->allowed)) {
        entry_set_match(&exclusions->allowed, &exclusions->parser, entry_shown(entry), &cover);
    }
    return cover.length ? EXCLUSION_ALLOWED
                        : (uint8_t)protection_of(&exclusions->protections, entry);
}

void exclusions_free(struct exclusions *exclusions) {
    buffer_free(&exclusions->sites);
    buffer_free(&exclusions->suffixes);
    entry_set_free(&exclusions->allowed);
    protections_free(&exclusions->protections);
    url_parser_free(&exclusions->parser);
}
