#include "build/intake/widening.h"

#include "sites/known_sites.h"
#include "store/decisions.h"

enum {
    RECENT_DAYS = 30,
    HOSTS_FOR_A_SITE = 2,
};

// A path with one of these folders marks a hacked site, or a host that many people share.
static const char *const shared_folders[] = {
    "wp-",         "wordpress/", ".well-known/", "cgi-bin/", "administrator/",
    "components/", "modules/",   "plugins/",     "themes/",  "libraries/",
    "vendor/",     "~",          "ipfs/",        "ipns/",
};

// What is reported of a host or a site, in the number that a map has for it.
union reports {
    uint32_t number;
    struct {
        unsigned since_day : 16, category : 3;
        unsigned folder : 8; // a hash of the first folder of its paths, or 0
        unsigned hosts : 2;  // with a recent report, up to HOSTS_FOR_A_SITE
        unsigned is_private : 1, is_spared : 1;
    };
};

enum {
    COVERS_SPARED = 1,
    IS_DELISTED = 2,
};

bool widening_day_is_recent(uint16_t day, int64_t now) {
    return day && now / SECONDS_IN_DAY - day <= RECENT_DAYS;
}

bool widening_record_is_recent(const struct record_value *value, int64_t now) {
    return !(value->flags & RECORD_BACKLOG) && widening_day_is_recent(value->since_day, now);
}

bool widening_may_use(const struct entry *entry) {
    return entry->had_scheme || !entry_is_host(entry);
}

static void spare_covers(struct text_map *spared, const struct entry *entry) {
    for (struct span name = entry_host(entry); name.length; span_take(&name, '.')) {
        *text_map_at(spared, name) |= COVERS_SPARED;
    }
}

struct spared_search {
    struct text_map *spared;
    int64_t now;
};

static void spare_decision(void *context, const struct decision *decision) {
    struct spared_search *search = context;
    const struct entry *entry = &decision->entry;
    if (decision->delists && (!decision->ends_at || decision->ends_at > search->now)) {
        spare_covers(search->spared, entry);
        *text_map_at(search->spared, entry->text) |= IS_DELISTED;
    }
}

void widening_find_spared(struct locked_list *list, struct text_map *spared) {
    for (size_t i = 0; i < entry_set_count(&list->exclusions.allowed); i++) {
        struct entry entry = entry_set_at(&list->exclusions.allowed, i);
        spare_covers(spared, &entry);
    }
    struct spared_search search = {.spared = spared, .now = list->now};
    decisions_each(&list->database, spare_decision, &search);
}

bool widening_narrow(const struct text_map *spared, struct claims *claims) {
    struct span name;
    uint32_t flags;
    for (size_t i = 0; text_map_next(spared, &i, &name, &flags);) {
        struct entry entry = entry_of_text(name);
        const struct claim claim = {.feed = MANUAL_FEED, .narrows = true};
        if (flags & COVERS_SPARED && claims_add(claims, &entry, claim) == CLAIM_NO_MEMORY) {
            return false;
        }
    }
    return true;
}

static bool lies_in_shared_folder(struct span path) {
    for (span_take(&path, '/'); path.length; span_take(&path, '/')) {
        for (size_t i = 0; i < COUNT_OF(shared_folders); i++) {
            struct span folder = span_of(shared_folders[i]);
            // An entry does not end in a slash.
            if (span_starts_with_any_case(path, folder) ||
                span_equals_any_case(path, span_first(folder, span_find(folder, '/')))) {
                return true;
            }
        }
    }
    return false;
}

static void add_reports(struct text_map *map, struct span name, union reports more) {
    uint32_t *number = text_map_at(map, name);
    union reports sum = {*number};
    sum.since_day = earlier_day(sum.since_day, more.since_day);
    sum.category = sum.category > more.category ? sum.category : more.category;
    sum.folder = more.folder ? more.folder : sum.folder;
    sum.hosts += sum.hosts < HOSTS_FOR_A_SITE ? more.hosts : 0;
    sum.is_private |= more.is_private;
    sum.is_spared |= more.is_spared;
    *number = sum.number;
}

void widening_spare(struct widening *widening, const struct entry *entry) {
    add_reports(&widening->hosts, host_without_www(entry_host(entry)),
                (union reports){.is_spared = true});
}

// An address is a site of its own.
static struct span site_of(const struct widening *widening, struct span host) {
    return entry_of_text(host).is_address
               ? host
               : protections_site_of(&widening->exclusions->protections, host);
}

static uint8_t first_folder_hash(struct span path) {
    span_take(&path, '/');
    path = span_take(&path, '?');
    struct span folder = span_take(&path, '/');
    return path.length ? 1 + hash_bytes(folder.data, folder.length, 0) % UINT8_MAX : 0;
}

void widening_add(struct widening *widening, const struct entry *entry, struct claim claim,
                  bool is_recent) {
    struct span host = host_without_www(entry_host(entry));
    if (entry_is_on_relay(entry) || lies_in_shared_folder(entry_path(entry))) {
        widening_spare(widening, entry);
    } else if (is_recent && widening_may_use(entry)) {
        // A subdomain with reports in different folders, such as home.isp.example/USER/, is shared.
        uint8_t folder = first_folder_hash(entry_path(entry));
        uint8_t earlier_folder = (union reports){text_map_get(&widening->hosts, host)}.folder;
        bool is_shared = folder && earlier_folder && folder != earlier_folder &&
                         site_of(widening, host).length < host.length;
        add_reports(&widening->hosts, host,
                    (union reports){.since_day = claim.since_day,
                                    .category = claim.category,
                                    .folder = folder,
                                    .hosts = 1,
                                    .is_private = claim.is_private,
                                    .is_spared = is_shared});
    }
}

static bool is_against_operator(const struct text_map *spared, struct span host) {
    for (struct span name = host; name.length; span_take(&name, '.')) {
        if (text_map_get(spared, name) & IS_DELISTED) {
            return true;
        }
    }
    return text_map_get(spared, host) & COVERS_SPARED;
}

static bool is_excluded(struct widening *widening, struct span host) {
    struct entry entry = entry_of_text(host);
    return exclusions_assess(widening->exclusions, &entry).exclusion != EXCLUSION_NONE;
}

// Whether all of the host can be taken to be the attacker's.
static bool may_widen_to(struct widening *widening, struct span host) {
    struct span site = site_of(widening, host);
    enum known_kind above = known_sites_find(host).above;
    if (!site.length || above == KNOWN_SHARED || is_excluded(widening, host) ||
        is_against_operator(widening->spared, host)) {
        return false;
    }
    return above == KNOWN_HOSTING || !is_excluded(widening, site);
}

static bool claim_host(struct span host, union reports reports, uint8_t feed, struct claims *claims,
                       uint64_t *count) {
    struct entry entry = entry_of_text(host);
    enum claim_status status = claims_add(claims, &entry,
                                          (struct claim){.feed = feed,
                                                         .category = reports.category,
                                                         .since_day = reports.since_day,
                                                         .is_widened = true,
                                                         .is_private = reports.is_private});
    *count += status == CLAIM_NEW;
    return status != CLAIM_NO_MEMORY;
}

bool widening_finish(struct widening *widening, uint8_t feed, struct claims *claims,
                     uint64_t *count) {
    struct text_map sites = {0};
    struct span name;
    union reports reports;
    for (size_t i = 0; text_map_next(&widening->hosts, &i, &name, &reports.number);) {
        reports.hosts = reports.hosts > 0;
        add_reports(&sites, site_of(widening, name), reports);
    }
    bool ok = true;
    for (size_t i = 0; ok && text_map_next(&widening->hosts, &i, &name, &reports.number);) {
        // A site's own name would cover a hacked subdomain too.
        reports.is_spared |= (union reports){text_map_get(&sites, name)}.is_spared;
        if (!reports.is_spared && may_widen_to(widening, name)) {
            ok = claim_host(name, reports, feed, claims, count);
        }
    }
    for (size_t i = 0; ok && text_map_next(&sites, &i, &name, &reports.number);) {
        if (reports.hosts == HOSTS_FOR_A_SITE && !reports.is_spared && name.length &&
            may_widen_to(widening, name)) {
            ok = claim_host(name, reports, feed, claims, count);
        }
    }
    ok &= text_map_free(&sites);
    ok &= text_map_free(&widening->hosts);
    return ok;
}
