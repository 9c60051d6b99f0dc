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

// The line's number, the site's length in one byte, and the entry up to a newline.
enum {
    HEAD_BYTES = sizeof(uint64_t) + 1
};

void doubts_append(struct buffer *doubts, const struct doubt *doubt) {
    buffer_append(doubts, &doubt->line, sizeof doubt->line);
    buffer_append_byte(doubts, (char)doubt->site.length);
    report_add_line(doubts, doubt->entry.text);
}

bool doubts_take(struct span *rest, struct doubt *doubt) {
    if (rest->length <= HEAD_BYTES) {
        return false;
    }
    uint64_t line = load_u64(rest->data);
    size_t site_length = (uint8_t)rest->data[sizeof line];
    *rest = span_from(*rest, HEAD_BYTES);
    struct span text = span_take(rest, '\n');
    if (site_length >= text.length) {
        return false;
    }
    *doubt = (struct doubt){entry_of_text(text), span_from(text, text.length - site_length), line};
    return true;
}

struct evidence {
    struct text_map vouched;    // the entries of trusted feeds
    struct text_map subdomains; // without www.; only as many of each site's as tell
    struct text_map sites;      // with the number of those
};

static void gather(struct evidence *evidence, const struct feed_doubts *feed) {
    struct doubt doubt;
    for (struct span rest = feed->doubts; doubts_take(&rest, &doubt);) {
        if (feed->is_trusted) {
            *text_map_at(&evidence->vouched, doubt.entry.text) = true;
        }
        if (doubt.site.length && text_map_get(&evidence->sites, doubt.site) < PLATFORM_SUBDOMAINS &&
            ++*text_map_at(&evidence->subdomains, host_without_www(doubt.entry.text)) == 1) {
            ++*text_map_at(&evidence->sites, doubt.site);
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
                   struct exclusions *exclusions, struct claims *claims) {
    struct doubt doubt;
    for (struct span rest = feed->doubts; doubts_take(&rest, &doubt);) {
        const struct entry *entry = &doubt.entry;
        bool is_subdomain = doubt.site.length > 0;
        bool is_tenants =
            is_subdomain && is_tenant(evidence, host_without_www(entry->text), doubt.site);
        bool is_doubted = !is_tenants && !text_map_get(&evidence->vouched, entry->text);
        if (!is_tenants && !exclusions_settle(exclusions, entry, is_doubted)) {
            return false;
        }
        if (is_doubted) {
            feed->digest += hash_bytes(entry->text.data, entry->text.length, 0);
        }
        if (doubt.line == KEPT_LINE || feed->report->standing != STANDING_OK) {
            continue;
        }
        if (!is_doubted && !feed->report->is_unchanged) {
            claims_set_exclusion(claims, entry, feed->id, EXCLUSION_NONE);
        }
        report_note(feed->report, is_doubted ? FATE_DOUBTED : FATE_ACCEPTED, doubt.line,
                    entry_shown(entry), is_subdomain ? "part of a known site" : "a known site");
    }
    return true;
}

bool doubts_settle(struct feed_doubts *feeds, size_t count, struct exclusions *exclusions,
                   struct claims *claims, struct problem *problem) {
    struct evidence evidence = {0};
    for (size_t i = 0; i < count; i++) {
        gather(&evidence, &feeds[i]);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = settle(&evidence, &feeds[i], exclusions, claims);
    }
    ok &= text_map_free(&evidence.vouched);
    ok &= text_map_free(&evidence.subdomains);
    ok &= text_map_free(&evidence.sites);
    return ok || fail_memory(problem);
}
