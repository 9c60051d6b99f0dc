#include "build/tally.h"

#include "build/doubts.h"
#include "build/relay.h"
#include "build/widening.h"
#include "native/text/idna.h"
#include "sites/known_sites.h"

// One record on its way from the reader to the judge. In a batch, its texts follow it.
struct sighting {
    enum fate fate; // FATE_ACCEPTED for an entry, which has yet to be judged
    bool is_recent; // for widening
    struct claim claim;
    uint64_t line;
    struct span written, reason;
    struct entry entry;
};

// How a feed takes an entry back.
enum {
    REVOKED = 1,
    CANCELLED = 2,
};

// While the feed is read, this belongs to the second core.
struct judge {
    const struct tally_request *request;
    struct feed_report *report;
    struct buffer doubts;
    struct widening widening;
    int64_t named, known;
    bool is_too_large;
};

struct reader {
    const struct tally_request *request;
    struct relay relay;
    struct url_parser parser;
    struct buffer text;
    struct feed_measure measure;
    struct text_map taken_back;
    int64_t too_old_count;
    int64_t first_too_old_at; // when one more entry will be, or 0
    bool has_failed;
};

// The judge

static enum fate fate_of(uint8_t exclusion) {
    switch (exclusion) {
    case EXCLUSION_NONE:
        return FATE_ACCEPTED;
    case EXCLUSION_DOUBTED:
        return FATE_DOUBTED;
    case EXCLUSION_ALLOWED:
        return FATE_ALLOWED;
    default:
        return FATE_PROTECTED;
    }
}

static bool is_known_site(const struct entry *entry) {
    return entry_is_host(entry) &&
           known_sites_find(host_without_www(entry->text)).kind != KNOWN_NOT;
}

static bool judge_entry(struct judge *judge, const struct sighting *sighting) {
    struct exclusions *exclusions = &judge->request->list->exclusions;
    struct entry entry = exclusions_narrow(exclusions, &sighting->entry);
    struct claim claim = sighting->claim;
    claim.exclusion = exclusions_assess(exclusions, &entry).exclusion;
    enum claim_status status = claims_add(&judge->request->change->claims, &entry, claim);
    if (status == CLAIM_NEW) {
        judge->named++;
        judge->known += claim.exclusion != EXCLUSION_NONE && is_known_site(&entry);
    }
    if (judge->request->config->widens && claim.exclusion == EXCLUSION_NONE) {
        widening_add(&judge->widening, &entry, claim, sighting->is_recent);
    }
    enum fate fate = status == CLAIM_NEW ? fate_of(claim.exclusion) : FATE_DUPLICATE;
    if (fate == FATE_DOUBTED) {
        doubts_append(&judge->doubts, &entry, sighting->line ? sighting->line : 1);
    } else {
        report_note(judge->report, fate, sighting->line, sighting->written,
                    fate == FATE_PROTECTED ? exclusion_text(claim.exclusion) : NULL);
    }
    judge->is_too_large = judge->named > LIST_MAX_ENTRIES;
    return status != CLAIM_NO_MEMORY && !judge->is_too_large;
}

static void take_text(struct span *batch, struct span *text) {
    text->data = batch->data;
    *batch = span_from(*batch, text->length);
}

static bool judge_batch(void *context, struct span batch) {
    struct judge *judge = context;
    while (batch.length) {
        struct sighting sighting;
        memcpy(&sighting, batch.data, sizeof sighting);
        batch = span_from(batch, sizeof sighting);
        take_text(&batch, &sighting.written);
        take_text(&batch, &sighting.reason);
        take_text(&batch, &sighting.entry.text);
        take_text(&batch, &sighting.entry.with_address);
        if (sighting.fate != FATE_ACCEPTED) {
            report_note(judge->report, sighting.fate, sighting.line, sighting.written,
                        sighting.reason.data);
        } else if (!judge_entry(judge, &sighting)) {
            return false;
        }
    }
    return true;
}

// The reader

static bool pass_on(struct reader *reader, const struct sighting *sighting) {
    struct buffer *batch = &reader->relay.filling;
    buffer_append(batch, sighting, sizeof *sighting);
    buffer_append_span(batch, sighting->written);
    buffer_append_span(batch, sighting->reason);
    buffer_append_span(batch, sighting->entry.text);
    buffer_append_span(batch, sighting->entry.with_address);
    return relay_offer(&reader->relay);
}

static bool pass_refusal(struct reader *reader, enum fate fate, uint64_t line, struct span written,
                         const char *reason) {
    struct span reason_with_nul = {reason, strlen(reason) + 1};
    return pass_on(reader,
                   &(struct sighting){
                       .fate = fate, .line = line, .written = written, .reason = reason_with_nul});
}

static void skip_item(void *context, uint64_t line, struct span text, const char *reason) {
    pass_refusal(context, FATE_SKIPPED, line, text, reason);
}

static enum entry_status parse_item(struct reader *reader, const struct feed_item *item,
                                    struct entry *entry) {
    enum entry_status status =
        entry_parse(&reader->parser, item->text, item->any_case, &reader->text, entry);
    reader->has_failed |= status == ENTRY_NO_MEMORY;
    return status;
}

static bool record_is_recent(const struct record_value *value, int64_t now) {
    return !(value->flags & RECORD_BACKLOG) && widening_day_is_recent(value->since_day, now);
}

// By its own date, or else by when it was first seen.
static bool is_recent(const struct tally_request *request, const struct entry *entry,
                      uint16_t day) {
    struct locked_list *list = request->list;
    if (day) {
        return widening_day_is_recent(day, list->now);
    }
    struct record record;
    return !request->change->terms[request->id].is_first_read && widening_may_use(entry) &&
           (!database_find(&list->database, entry, &record) ||
            record_is_recent(&record.value, list->now));
}

static int64_t sooner_of(int64_t a, int64_t b) {
    return a && (!b || a < b) ? a : b;
}

// What an earlier read gave matters only to a feed that keeps it.
static void revoke_entry(struct reader *reader, const struct entry *entry) {
    if (reader->request->config->keep_seconds) {
        *text_map_at(&reader->taken_back, entry->text) |= REVOKED;
        if (entry->with_address.length) {
            *text_map_at(&reader->taken_back, entry->with_address) |= REVOKED;
        }
    }
}

static bool take_item(void *context, const struct feed_item *item) {
    struct reader *reader = context;
    const struct tally_request *request = reader->request;
    int64_t now = request->list->now, max_age = request->config->max_age_seconds;
    struct sighting sighting = {.line = item->line, .written = item->text};
    enum entry_status status = parse_item(reader, item, &sighting.entry);
    if (status != ENTRY_OK) {
        return pass_refusal(reader, FATE_JUNK, item->line, item->text, entry_status_text(status));
    }
    feed_measure_add(&reader->measure, request->last_measure, &sighting.entry);
    if (max_age && item->seen_at > 0) {
        if (item->seen_at + max_age < now) {
            reader->too_old_count++;
            revoke_entry(reader, &sighting.entry);
            return pass_refusal(reader, FATE_SKIPPED, item->line, item->text, "older than max-age");
        }
        reader->first_too_old_at = sooner_of(reader->first_too_old_at, item->seen_at + max_age);
    }
    // A date in a time zone that is ahead of ours counts as today's.
    bool is_dated = item->seen_at > 0 && item->seen_at < now + SECONDS_IN_DAY;
    uint16_t day = is_dated ? (uint16_t)(sooner_of(item->seen_at, now) / SECONDS_IN_DAY) : 0;
    sighting.claim = (struct claim){.feed = request->id,
                                    .category = item->category,
                                    .since_day = day,
                                    .is_private = item->is_private};
    sighting.is_recent = request->config->widens && is_recent(request, &sighting.entry, day);
    return pass_on(reader, &sighting);
}

static bool revoke_item(void *context, const struct feed_item *item) {
    struct entry entry;
    if (parse_item(context, item, &entry) == ENTRY_OK) {
        revoke_entry(context, &entry);
    }
    return true;
}

static bool cancel_item(void *context, const struct feed_item *item) {
    struct reader *reader = context;
    struct feed_item form = *item;
    for (int any_case = 0; any_case <= 1; any_case++) {
        struct entry entry;
        form.any_case = any_case;
        if (parse_item(reader, &form, &entry) == ENTRY_OK) {
            *text_map_at(&reader->taken_back, entry.text) = CANCELLED;
        }
    }
    return true;
}

// After the last record

static bool take_back(struct judge *judge, const struct text_map *taken_back) {
    const struct tally_request *request = judge->request;
    struct claims *claims = &request->change->claims;
    struct span text;
    uint32_t how;
    for (size_t i = 0; text_map_next(taken_back, &i, &text, &how);) {
        struct entry entry = entry_of_text(text);
        if (how & CANCELLED) {
            widening_spare(&judge->widening, &entry);
        }
        if (how & CANCELLED && claims_withdraw(claims, &entry, request->id)) {
            enum fate fate =
                fate_of(exclusions_assess(&request->list->exclusions, &entry).exclusion);
            if (fate != FATE_DOUBTED) {
                judge->report->read.counts[fate]--;
            }
            report_note(judge->report, FATE_SKIPPED, 0, entry_shown(&entry),
                        "cancelled by the feed's own exception");
        } else if (claims_add(claims, &entry,
                              (struct claim){.feed = request->id, .forgets = true}) ==
                   CLAIM_NO_MEMORY) {
            return false;
        }
    }
    return true;
}

static void copy_uncancelled_doubts(const struct judge *judge, const struct text_map *taken_back,
                                    struct buffer *out) {
    struct entry entry;
    uint64_t line;
    for (struct span rest = buffer_span(&judge->doubts); doubts_take(&rest, &entry, &line);) {
        if (!(text_map_get(taken_back, entry.text) & CANCELLED)) {
            doubts_append(out, &entry, line);
        }
    }
}

// The feed's own source of the record, if `keep` still retains it.
static const struct source *kept_source(const struct tally_request *request,
                                        const struct record_value *value) {
    const struct feed_terms *terms = &request->change->terms[request->id];
    for (size_t i = 0; i < value->source_count; i++) {
        const struct source *source = &value->sources[i];
        int64_t seen_at = source->last_seen_at ? source->last_seen_at : terms->last_read_at;
        if (source->feed == request->id && !(source->flags & SOURCE_WIDENED) &&
            request->list->now - seen_at < terms->keep_seconds) {
            return source;
        }
    }
    return NULL;
}

// The store retains them by itself, but they still count in doubts and in widening.
static bool add_kept_entries(struct judge *judge, const struct text_map *taken_back) {
    const struct tally_request *request = judge->request;
    struct locked_list *list = request->list;
    struct buffer text = {0};
    struct record_scan scan = scan_begin(&list->database, false);
    for (struct record record; scan_next(&scan, &record);) {
        const struct source *source = kept_source(request, &record.value);
        struct entry entry;
        if (!source || !record_entry(&record, &text, &entry) ||
            text_map_get(taken_back, entry.text)) {
            continue;
        }
        entry = entry_of_text(entry.text);
        entry.had_scheme = true; // which is not stored, but rolling feeds are of URLs
        uint8_t exclusion = exclusions_assess(&list->exclusions, &entry).exclusion;
        if (exclusion == EXCLUSION_DOUBTED) {
            doubts_append(&judge->doubts, &entry, 0);
        } else if (exclusion == EXCLUSION_NONE && request->config->widens) {
            struct claim claim = {.category = source->category,
                                  .since_day = record.value.since_day,
                                  .is_private = source->flags & SOURCE_PRIVATE};
            widening_add(&judge->widening, &entry, claim,
                         record_is_recent(&record.value, list->now));
        }
    }
    scan_end(&scan);
    bool has_memory = !text.failed;
    buffer_free(&text);
    return has_memory;
}

// Frees both. False when out of memory.
static bool finish(struct reader *reader, struct judge *judge, struct tally_result *result) {
    const struct tally_request *request = reader->request;
    const struct feed_terms *terms = &request->change->terms[request->id];
    bool ok = !reader->has_failed && take_back(judge, &reader->taken_back) &&
              (!terms->keep_seconds || terms->is_first_read ||
               add_kept_entries(judge, &reader->taken_back));
    copy_uncancelled_doubts(judge, &reader->taken_back, &result->doubts);
    result->measure = reader->measure;
    result->measure.named = judge->named + reader->too_old_count;
    result->measure.known = judge->known;
    result->outcome.valid_until = sooner_of(result->outcome.valid_until, reader->first_too_old_at);

    ok &= widening_finish(&judge->widening, request->id, &request->change->claims,
                          &judge->report->read.widened);
    ok &= text_map_free(&reader->taken_back);
    ok &= !judge->doubts.failed && !result->doubts.failed && !judge->report->examples.failed;
    buffer_free(&judge->doubts);
    buffer_free(&reader->text);
    url_parser_free(&reader->parser);
    return ok;
}

enum feed_status tally_feed(const struct tally_request *request, struct feed_copy *copy,
                            struct tally_result *result, struct feed_report *report) {
    struct judge judge = {
        .request = request,
        .report = report,
        .widening = {.exclusions = &request->list->exclusions, .spared = request->spared},
    };
    struct reader reader = {
        .request = request,
        .relay = {.work = judge_batch, .context = &judge},
        .parser = {.to_ascii = idna_to_ascii},
    };
    const struct feed_sink sink = {.context = &reader,
                                   .item = take_item,
                                   .skip = skip_item,
                                   .revoke = revoke_item,
                                   .cancel = cancel_item};
    struct problem *problem = &report->read.problem;
    enum feed_status status =
        feed_read_copy(copy, request->stored_plan, &sink, &result->outcome, problem);
    bool ok = relay_finish(&reader.relay);
    ok &= finish(&reader, &judge, result);
    if (judge.is_too_large) {
        fail_too_many_entries(problem);
        return FEED_TOO_LARGE;
    }
    if (!ok) {
        fail_memory(problem);
        return FEED_REFUSED;
    }
    return status;
}
