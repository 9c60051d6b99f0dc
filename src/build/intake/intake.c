#include "build/intake/intake.h"

#include "build/intake/doubts.h"
#include "build/intake/feed_run.h"
#include "build/intake/widening.h"

#include <stdio.h>
#include <stdlib.h>

// A new feed may take a freed id at once, since a first read keeps none of the old one's entries.
static void drop_other_feeds(struct intake *intake) {
    struct feed_table *table = &intake->list->feeds;
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        const struct feed_state *state = &table->feeds[id];
        if (state->name[0] && !config_has_feed(intake->request->config, span_of(state->name))) {
            intake->request->warn("%s is not among this build's feeds, so it is dropped",
                                  state->name);
            report_add_line(&intake->report->dropped, span_of(state->name));
            intake->dropped_entries += state->named;
            intake->change->actions[id] = FEED_DROP;
            feed_table_drop(table, (uint8_t)id);
        }
    }
}

static bool enrol_feed(struct intake *intake, size_t index, struct problem *problem) {
    struct feed_table *table = &intake->list->feeds;
    const struct feed_config *config = config_feed(intake->request->config, index);
    const struct feed_source *source = &config->source;
    int id = feed_table_find(table, source->name);
    id = id < 0 ? feed_table_find(table, "") : id;
    struct feed_state *state = &table->feeds[id];
    struct feed_report *report = report_feed(intake->report, index);
    intake->runs[index] =
        (struct feed_run){.id = (uint8_t)id, .config = config, .state = state, .report = report};
    report->name = source->name;
    snprintf(state->name, sizeof state->name, "%s", source->name);
    state->is_private = source->is_private;
    return snprintf(state->credit, sizeof state->credit, "%s",
                    source->credit ? source->credit : "") < FEED_CREDIT_BYTES ||
           fail(problem, "%s: a credit has at most %d bytes", source->name, FEED_CREDIT_BYTES - 1);
}

// Has the entries that only stay judged again, if the exclusions are not those of the last build.
static void compare_exclusions(struct intake *intake) {
    const struct span key = SPAN("exclusions digest");
    intake->exclusions_digest = exclusions_digest(&intake->list->exclusions);
    struct span digest = {(const char *)&intake->exclusions_digest,
                          sizeof intake->exclusions_digest};
    intake->change->judges_kept =
        !span_equals(digest, database_get(&intake->list->database, TABLE_SETTINGS, key));
    change_put(intake->change, TABLE_SETTINGS, key, digest);
}

static bool prepare(struct intake *intake, size_t count, struct problem *problem) {
    if (count > MAX_FEEDS) {
        return fail(problem, "a list has at most %d feeds, not %zu", MAX_FEEDS, count);
    }
    intake->runs = calloc(count, sizeof *intake->runs);
    intake->fetches = calloc(count, sizeof *intake->fetches);
    bool widens = false;
    for (size_t i = 0; i < count; i++) {
        buffer_append(&intake->report->feeds, &(struct feed_report){0}, sizeof(struct feed_report));
        widens |= config_feed(intake->request->config, i)->widens;
    }
    compare_exclusions(intake);
    if (widens) {
        widening_find_spared(intake->list, &intake->spared);
    }
    if (!intake->runs || !intake->fetches || intake->report->feeds.failed ||
        intake->spared.failed) {
        return fail_memory(problem);
    }
    drop_other_feeds(intake);
    for (size_t i = 0; i < count; i++) {
        if (!enrol_feed(intake, i, problem)) {
            return false;
        }
    }
    return true;
}

static bool settle_doubts(struct intake *intake, size_t count, struct problem *problem) {
    struct change *change = intake->change;
    struct feed_doubts doubts[MAX_FEEDS];
    for (size_t i = 0; i < count; i++) {
        const struct feed_run *run = &intake->runs[i];
        doubts[i] = (struct feed_doubts){.id = run->id,
                                         .is_trusted = run->config->is_trusted,
                                         .doubts = feed_run_note(intake, run, NOTE_DOUBTS),
                                         .report = run->report};
    }
    if (!doubts_settle(doubts, count, &intake->list->exclusions, &change->claims, problem)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        struct feed_run *run = &intake->runs[i];
        bool has_unclaimed = change->actions[run->id] == FEED_KEEP || run->config->keep_seconds;
        change->judges_kept |= has_unclaimed && doubts[i].digest != run->last.doubts_digest;
        run->last.doubts_digest = doubts[i].digest;
    }
    return true;
}

// A held feed cannot be widened anew, so what a new allow file spares is taken from it here.
static bool narrow_held_feeds(struct intake *intake, struct problem *problem) {
    bool is_needed =
        intake->change->judges_kept && report_count_feeds(intake->report, STANDING_HELD);
    return !is_needed || widening_narrow(&intake->spared, &intake->change->claims) ||
           fail_memory(problem);
}

bool intake_feeds(struct intake *intake, struct problem *problem) {
    size_t count = config_feed_count(intake->request->config);
    if (!prepare(intake, count, problem)) {
        return false;
    }
    fetch_feeds(intake->request->config, intake->context, intake->fetches);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        struct feed_run *run = &intake->runs[i];
        ok = ok && feed_run_take(intake, run, &intake->fetches[i], problem);
        feed_release(intake->fetches[i].copy, ok && run->report->standing == STANDING_OK);
    }
    return ok && settle_doubts(intake, count, problem) && narrow_held_feeds(intake, problem);
}

void intake_free(struct intake *intake) {
    for (size_t i = 0; intake->runs && i < config_feed_count(intake->request->config); i++) {
        buffer_free(&intake->runs[i].tally.doubts);
        buffer_free(&intake->runs[i].examples);
    }
    free(intake->runs);
    free(intake->fetches);
    text_map_free(&intake->spared);
}
