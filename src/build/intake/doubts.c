#include "build/intake/doubts.h"

#include "build/intake/text_map.h"

enum {
    // With so many of its subdomains reported, a site is evidently a platform.
    PLATFORM_SUBDOMAINS = 3,
    // A site gives its own services short names. With so many characters or digits in front of the
    // site's, a name is a customer's or a machine's.
    TENANT_NAME_BYTES = 20,
    TENANT_NAME_DIGITS = 6,
};

void doubts_append(struct buffer *doubts, const struct entry *entry, uint64_t line) {
    buffer_append(doubts, &line, sizeof line);
    report_add_line(doubts, entry->text);
}

bool doubts_take(struct span *rest, struct entry *entry, uint64_t *line) {
    if (rest->length <= sizeof *line) {
        return false;
    }
    *line = load_u64(rest->data);
    *rest = span_from(*rest, sizeof *line);
    *entry = entry_of_text(span_take(rest, '\n'));
    return true;
}

struct evidence {
    struct exclusions *exclusions;
    struct text_map vouched;    // the entries of trusted feeds
    struct text_map subdomains; // without www.
    struct text_map sites;      // with the number of their subdomains
};

static void gather(struct evidence *evidence, const struct feed_doubts *feed) {
    struct entry entry;
    uint64_t line;
    for (struct span rest = feed->doubts; doubts_take(&rest, &entry, &line);) {
        if (feed->is_trusted) {
            *text_map_at(&evidence->vouched, entry.text) = true;
        }
        struct span site = exclusions_assess(evidence->exclusions, &entry).site;
        if (site.length &&
            ++*text_map_at(&evidence->subdomains, host_without_www(entry.text)) == 1) {
            ++*text_map_at(&evidence->sites, site);
        }
    }
}

static bool is_tenant(const struct evidence *evidence, struct span host, struct span site) {
    struct span name = span_first(host, host.length - site.length - 1);
    size_t digits = 0;
    for (size_t i = 0; i < name.length; i++) {
        digits += ascii_is_digit(name.data[i]);
    }
    return name.length >= TENANT_NAME_BYTES || digits >= TENANT_NAME_DIGITS ||
           text_map_get(&evidence->sites, site) >= PLATFORM_SUBDOMAINS;
}

static bool settle(const struct evidence *evidence, struct feed_doubts *feed,
                   struct claims *claims) {
    struct entry entry;
    uint64_t line;
    for (struct span rest = feed->doubts; doubts_take(&rest, &entry, &line);) {
        struct span site = exclusions_assess(evidence->exclusions, &entry).site;
        bool is_doubted = !text_map_get(&evidence->vouched, entry.text) &&
                          !(site.length && is_tenant(evidence, host_without_www(entry.text), site));
        if (!exclusions_settle(evidence->exclusions, &entry, is_doubted)) {
            return false;
        }
        if (is_doubted) {
            feed->digest += hash_bytes(entry.text.data, entry.text.length, 0);
        }
        if (line == KEPT_LINE || feed->report->standing != STANDING_OK) {
            continue;
        }
        if (!is_doubted) {
            claims_set_exclusion(claims, &entry, feed->id, EXCLUSION_NONE);
        }
        report_note(feed->report, is_doubted ? FATE_DOUBTED : FATE_ACCEPTED, line,
                    entry_shown(&entry), site.length ? "part of a known site" : "a known site");
    }
    return true;
}

bool doubts_settle(struct feed_doubts *feeds, size_t count, struct exclusions *exclusions,
                   struct claims *claims, struct problem *problem) {
    struct evidence evidence = {.exclusions = exclusions};
    for (size_t i = 0; i < count; i++) {
        gather(&evidence, &feeds[i]);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = settle(&evidence, &feeds[i], claims);
    }
    ok &= text_map_free(&evidence.vouched);
    ok &= text_map_free(&evidence.subdomains);
    ok &= text_map_free(&evidence.sites);
    return ok || fail_memory(problem);
}
