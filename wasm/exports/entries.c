// A set of entries, to match exactly or to make a filter of.
#include "core/match/sieve_draft.h"
#include "session.h"

static struct entry_set entries;
static struct protections protections;
static bool is_guarded;

// From now on, protected entries are left out.
EXPORT(entries_guard)
bool export_entries_guard(const char *lines, size_t length, bool are_suffixes) {
    is_guarded = true;
    struct span text = {lines, length};
    return are_suffixes ? protections_add_suffixes(&protections, text)
                        : protections_add_sites(&protections, text);
}

// NULL, or why the text was left out. Outputs the entry.
EXPORT(entries_add) const char *export_entries_add(const char *text, size_t length) {
    struct entry entry;
    enum entry_status status =
        entry_parse(&parser, (struct span){text, length}, false, fresh_output(), &entry);
    enum protection protection =
        status == ENTRY_OK && is_guarded ? protection_of(&protections, &entry) : PROTECTION_NONE;
    if (protection == PROTECTION_ENDPOINT && entry.with_address.length) {
        entry = entry_of_text(entry.with_address);
        protection = protection_of(&protections, &entry);
    }
    if (protection != PROTECTION_NONE) {
        return protection_text(protection);
    }
    if (status == ENTRY_OK && !entry_set_add(&entries, &entry)) {
        status = ENTRY_NO_MEMORY;
    }
    output.failed |= status == ENTRY_NO_MEMORY;
    return status == ENTRY_OK ? NULL : entry_status_text(status);
}

// Outputs the entry that covers the URL, or nothing.
EXPORT(entries_match) void export_entries_match(const char *url, size_t length) {
    struct span found;
    enum url_status status = entry_set_match(&entries, &parser, (struct span){url, length}, &found);
    buffer_append_span(fresh_output(), found);
    output.failed |= status == URL_NO_MEMORY;
}

// Outputs the filter. Returns NULL, or a message.
EXPORT(entries_to_sieve) const char *export_entries_to_sieve(bool has_rate, double rate) {
    if (has_rate && !false_hit_rate_is_valid(rate)) {
        return FALSE_HIT_RATE_RANGE;
    }
    struct sieve_draft draft = {0};
    draft.bytes.failed = !sieve_draft_from_set(&draft, &entries, &parser, &protections,
                                               has_rate ? rate : DEFAULT_FALSE_HIT_RATE);
    buffer_free(&output);
    buffer_free(&draft.exceptions);
    output = draft.bytes;
    return NULL;
}
