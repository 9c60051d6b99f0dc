#include "store/exclusions.h"

#include "core/base/hash.h"
#include "native/system/embed.h"
#include "native/text/idna.h"
#include "sites/known_sites.h"

#include <sodium.h>

EMBED(built_in_sites, "filters/protected.txt");
EMBED(built_in_suffixes, "filters/public-suffixes.txt");

bool exclusions_prepare(struct exclusions *exclusions, struct problem *problem) {
    exclusions->parser.to_ascii = idna_to_ascii;
    exclusions->seed = randombytes_random();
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

uint64_t exclusions_digest(const struct exclusions *exclusions) {
    const struct span parts[] = {
        span_of(built_in_sites), span_of(built_in_suffixes), buffer_span(&exclusions->sites),
        buffer_span(&exclusions->suffixes), buffer_span(&exclusions->allowed.texts.text)};
    uint64_t digest = known_sites_digest();
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        digest = hash_bytes(parts[i].data, parts[i].length, digest);
    }
    return digest;
}

static bool is_allowed(struct exclusions *exclusions, const struct entry *entry) {
    struct span cover = {0};
    if (entry_set_count(&exclusions->allowed)) {
        entry_set_match(&exclusions->allowed, &exclusions->parser, entry_shown(entry), &cover);
    }
    return cover.length > 0;
}

static struct assessment assess_host(struct protections *protections, const struct entry *entry) {
    enum protection protection = protection_of(protections, entry);
    if (protection != PROTECTION_NONE) {
        return (struct assessment){.exclusion = (uint8_t)protection};
    }
    struct span host = host_without_www(entry_host(entry));
    struct known_host known = known_sites_find(host);
    if (known.kind != KNOWN_NOT) {
        // A known host is treated as a protected one, but only a platform is beyond all doubt.
        protection = protection_as_site(protections, entry);
        bool is_doubted = protection != PROTECTION_NONE && known.kind == KNOWN_SITE;
        return (struct assessment){.exclusion =
                                       is_doubted ? EXCLUSION_DOUBTED : (uint8_t)protection};
    }
    if (known.above == KNOWN_SITE && entry_is_host(entry)) {
        // Below a public suffix it is a tenant's own site.
        struct span site = protections_site_of(protections, host);
        if (site.length <= known.parent.length) {
            return (struct assessment){EXCLUSION_DOUBTED, site};
        }
    }
    return (struct assessment){.exclusion = EXCLUSION_NONE};
}

struct entry exclusions_narrow(struct exclusions *exclusions, const struct entry *entry) {
    if (!entry->with_address.length || !entry_needs_address(entry)) {
        return *entry;
    }
    struct entry host = entry_of_text(entry_host(entry));
    bool is_good_host = assess_host(&exclusions->protections, &host).exclusion != EXCLUSION_NONE;
    return is_good_host ? entry_of_text(entry->with_address) : *entry;
}

struct assessment exclusions_assess(struct exclusions *exclusions, const struct entry *entry) {
    if (is_allowed(exclusions, entry)) {
        return (struct assessment){.exclusion = EXCLUSION_ALLOWED};
    }
    return assess_host(&exclusions->protections, entry);
}

static uint64_t hash_of(const struct exclusions *exclusions, const struct entry *entry) {
    return hash_bytes(entry->text.data, entry->text.length, exclusions->seed);
}

bool exclusions_settle(struct exclusions *exclusions, const struct entry *entry, bool is_doubted) {
    struct text_item *item =
        text_set_add(&exclusions->doubts, entry->text, hash_of(exclusions, entry));
    if (item) {
        item->value = is_doubted ? EXCLUSION_DOUBTED : EXCLUSION_NONE;
    }
    return item != NULL;
}

uint8_t exclusions_judge(struct exclusions *exclusions, const struct entry *entry) {
    struct assessment assessment = exclusions_assess(exclusions, entry);
    if (assessment.exclusion != EXCLUSION_DOUBTED) {
        return assessment.exclusion;
    }
    const struct text_item *settled =
        text_set_find(&exclusions->doubts, entry->text, hash_of(exclusions, entry));
    if (settled) {
        return (uint8_t)settled->value;
    }
    // A subdomain is doubted only once a build has counted its neighbours.
    return assessment.site.length ? EXCLUSION_NONE : EXCLUSION_DOUBTED;
}

void exclusions_free(struct exclusions *exclusions) {
    buffer_free(&exclusions->sites);
    buffer_free(&exclusions->suffixes);
    text_set_free(&exclusions->doubts);
    entry_set_free(&exclusions->allowed);
    protections_free(&exclusions->protections);
    url_parser_free(&exclusions->parser);
}
