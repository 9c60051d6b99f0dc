#include "publish/snapshot.h"

#include "core/match/match.h"
#include "native/text/idna.h"
#include "publish/newest_hosts.h"
#include "store/readable.h"

bool snapshot_complete(struct snapshot *snapshot, struct database *database,
                       const struct protections *protections, const struct feed_table *feeds,
                       struct problem *problem) {
    sieve_draft_except(&snapshot->draft, protections);
    struct newest_hosts hosts = {0};
    struct buffer text = {0};
    struct record_scan scan = scan_begin(database, false);
    struct entry entry;
    for (struct record record; scan_next(&scan, &record);) {
        if (record.value.flags & RECORD_IN_FILTER && record_entry(&record, &text, &entry)) {
            sieve_draft_admit(&snapshot->draft, &entry);
            bucket_set_add(&snapshot->buckets, &record.value);
            if (entry_is_host(&entry) && record_is_readable(&record.value, feeds)) {
                newest_hosts_offer(&hosts, &record);
            }
        }
    }
    bool has_memory = !text.failed && newest_hosts_write(&hosts, &snapshot->hosts) &&
                      sieve_draft_seal(&snapshot->draft);
    scan_end(&scan);
    buffer_free(&text);
    newest_hosts_free(&hosts);
    return database_check(database, problem) && (has_memory || fail_memory(problem));
}

bool snapshot_verify(const struct snapshot *snapshot, struct database *database,
                     struct problem *problem) {
    struct sieve sieve;
    const char *wrong = sieve_open(&sieve, buffer_span(&snapshot->draft.bytes), false);
    bool ok = !wrong || fail(problem, "%s", wrong);
    struct url_parser parser = {.to_ascii = idna_to_ascii};
    struct buffer text = {0};
    struct record_scan scan = scan_begin(database, false);
    struct entry entry;
    for (struct record record; ok && scan_next(&scan, &record);) {
        if (record_is_listed(&record.value)) {
            ok = (record_entry(&record, &text, &entry) || fail_memory(problem)) &&
                 (match_url(&sieve, &parser, entry_shown(&entry)) == MATCH_MAYBE ||
                  fail(problem, "the new filter misses the entry %.*s, so it was not published",
                       (int)entry.text.length, entry.text.data));
        }
    }
    scan_end(&scan);
    buffer_free(&text);
    url_parser_free(&parser);
    return ok && database_check(database, problem);
}

void snapshot_free(struct snapshot *snapshot) {
    sieve_draft_free(&snapshot->draft);
    bucket_set_free(&snapshot->buckets);
    buffer_free(&snapshot->hosts);
    memset(snapshot, 0, sizeof *snapshot);
}
