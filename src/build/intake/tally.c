#include "build/intake/tally.h"

#include "build/intake/judge.h"
#include "build/intake/relay.h"
#include "native/text/idna.h"
#include "sites/known_sites.h"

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

static bool pass_on(struct reader *reader, const struct sighting *sighting) {
    sighting_append(&reader->relay.filling, sighting);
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
            widening_record_is_recent(&record.value, list->now));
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
            *text_map_at(&reader->taken_back, entry.text) =
                CANCELLED | (uint32_t)(item->line << LINE_SHIFT);
        }
    }
    return true;
}

// Frees both. False when out of memory.
static bool finish(struct reader *reader, struct judge *judge, struct tally_result *result) {
    bool ok = relay_finish(&reader->relay) && !reader->has_failed;
    ok &= judge_finish(judge, &reader->taken_back, &result->doubts);
    ok &= text_map_free(&reader->taken_back);
    buffer_free(&reader->text);
    url_parser_free(&reader->parser);

    result->measure = reader->measure;
    result->measure.named = judge->named + reader->too_old_count;
    result->measure.known = judge->known;
    result->outcome.valid_until = sooner_of(result->outcome.valid_until, reader->first_too_old_at);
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
    known_sites_index();
    struct problem *problem = &report->read.problem;
    enum feed_status status =
        feed_read_copy(copy, request->stored_plan, &sink, &result->outcome, problem);
    bool ok = finish(&reader, &judge, result);
    if (judge.named > LIST_MAX_ENTRIES) {
        fail_too_many_entries(problem);
        return FEED_TOO_LARGE;
    }
    if (!ok) {
        fail_memory(problem);
        return FEED_REFUSED;
    }
    return status;
}
