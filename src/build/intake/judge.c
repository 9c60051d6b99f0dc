#include "build/intake/judge.h"

#include "build/intake/doubts.h"
#include "sites/known_sites.h"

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
    struct assessment assessment = exclusions_assess(exclusions, &entry);
    claim.exclusion = assessment.exclusion;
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
        doubts_append(&judge->doubts, &(struct doubt){entry, assessment.site, sighting->line});
    } else {
        report_note(judge->report, fate, sighting->line, sighting->written,
                    fate == FATE_PROTECTED ? exclusion_text(claim.exclusion) : NULL);
    }
    return status != CLAIM_NO_MEMORY && judge->named <= LIST_MAX_ENTRIES;
}

void sighting_append(struct buffer *batch, const struct sighting *sighting) {
    buffer_append(batch, sighting, sizeof *sighting);
    buffer_append_span(batch, sighting->written);
    buffer_append_span(batch, sighting->reason);
    buffer_append_span(batch, sighting->entry.text);
    buffer_append_span(batch, sighting->entry.with_address);
}

static void take_text(struct span *batch, struct span *text) {
    text->data = batch->data;
    *batch = span_from(*batch, text->length);
}

static void take_sighting(struct span *batch, struct sighting *sighting) {
    memcpy(sighting, batch->data, sizeof *sighting);
    *batch = span_from(*batch, sizeof *sighting);
    take_text(batch, &sighting->written);
    take_text(batch, &sighting->reason);
    take_text(batch, &sighting->entry.text);
    take_text(batch, &sighting->entry.with_address);
}

bool judge_batch(void *context, struct span batch) {
    struct judge *judge = context;
    const struct tally_request *request = judge->request;
    // A few at a time, so that they wait for memory together.
    struct sighting group[16];
    while (batch.length) {
        size_t count = 0;
        for (; count < COUNT_OF(group) && batch.length; count++) {
            take_sighting(&batch, &group[count]);
            if (group[count].fate == FATE_ACCEPTED) {
                claims_prefetch(&request->change->claims, &group[count].entry, request->id);
                known_sites_prefetch(entry_host(&group[count].entry));
            }
        }
        for (const struct sighting *sighting = group; sighting < group + count; sighting++) {
            if (sighting->fate != FATE_ACCEPTED) {
                report_note(judge->report, sighting->fate, sighting->line, sighting->written,
                            sighting->reason.data);
            } else if (!judge_entry(judge, sighting)) {
                return false;
            }
        }
    }
    return true;
}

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
            report_note(judge->report, FATE_SKIPPED, how >> LINE_SHIFT, entry_shown(&entry),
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
    struct doubt doubt;
    for (struct span rest = buffer_span(&judge->doubts); doubts_take(&rest, &doubt);) {
        if (!(text_map_get(taken_back, doubt.entry.text) & CANCELLED)) {
            doubts_append(out, &doubt);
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
        struct assessment assessment = exclusions_assess(&list->exclusions, &entry);
        if (assessment.exclusion == EXCLUSION_DOUBTED) {
            doubts_append(&judge->doubts, &(struct doubt){entry, assessment.site, KEPT_LINE});
        } else if (assessment.exclusion == EXCLUSION_NONE && request->config->widens) {
            struct claim claim = {.category = source->category,
                                  .since_day = record.value.since_day,
                                  .is_private = source->flags & SOURCE_PRIVATE};
            widening_add(&judge->widening, &entry, claim,
                         widening_record_is_recent(&record.value, list->now));
        }
    }
    scan_end(&scan);
    bool has_memory = !text.failed;
    buffer_free(&text);
    return has_memory;
}

bool judge_finish(struct judge *judge, const struct text_map *taken_back, struct buffer *doubts) {
    const struct tally_request *request = judge->request;
    const struct feed_terms *terms = &request->change->terms[request->id];
    bool has_kept = terms->keep_seconds && !terms->is_first_read;
    bool ok = take_back(judge, taken_back) && (!has_kept || add_kept_entries(judge, taken_back));
    copy_uncancelled_doubts(judge, taken_back, doubts);
    ok &= widening_finish(&judge->widening, request->id, &request->change->claims,
                          &judge->report->read.widened);
    ok &= !judge->doubts.failed && !doubts->failed;
    buffer_free(&judge->doubts);
    return ok;
}
