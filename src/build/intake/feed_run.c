#include "build/intake/feed_run.h"

#include "native/text/text.h"

#include <inttypes.h>
#include <stdio.h>

struct span feed_run_note(struct intake *intake, const struct feed_run *run, enum feed_note note) {
    return feed_table_note(&intake->list->feeds, &intake->list->database, run->id, note);
}

static void set_note(struct intake *intake, const struct feed_run *run, enum feed_note note,
                     struct span bytes) {
    intake->list->feeds.new_notes[run->id][note] = bytes;
}

static void load_last_read(struct intake *intake, struct feed_run *run) {
    struct span stored = feed_run_note(intake, run, NOTE_LAST_READ);
    if (stored.length == sizeof run->last) {
        memcpy(&run->last, stored.data, stored.length);
    } else if (run->state->good_at) {
        // Format 1 knew only the last size.
        feed_history_add(&run->last.history, &(struct feed_measure){.named = run->state->named},
                         run->state->good_at);
    }
}

static uint64_t fingerprint_of(const struct intake *intake, const struct feed_config *config,
                               const struct feed_copy *copy) {
    const struct feed_source *source = &config->source;
    if (!feed_digest(copy)) {
        return 0;
    }
    // What is recent, and what is kept, changes from day to day.
    bool ages = config->widens || config->keep_seconds;
    const uint64_t numbers[] = {feed_digest(copy),
                                intake->exclusions_digest,
                                source->has_category ? source->category + 1 : 0,
                                config->widens,
                                (uint64_t)config->keep_seconds,
                                (uint64_t)config->max_age_seconds,
                                ages ? (uint64_t)intake->list->now / SECONDS_IN_DAY : 0};
    const char *const texts[] = {URLSIEVE_VERSION, source->format, source->column,
                                 source->separator, source->verdict_column};
    uint64_t fingerprint = hash_bytes(numbers, sizeof numbers, 0);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = texts[i] ? texts[i] : "";
        fingerprint = hash_bytes(text, strlen(text) + 1, fingerprint);
    }
    return fingerprint;
}

static bool is_unchanged(const struct intake *intake, const struct feed_run *run,
                         uint64_t fingerprint) {
    int64_t now = intake->list->now;
    // Widening gives way to decisions, which any run in between may have made.
    bool has_same_decisions =
        run->last.list_run + 1 == intake->list->run && !intake->report->ended.length;
    return fingerprint && fingerprint == run->last.fingerprint && !intake->request->force &&
           (has_same_decisions || !run->config->widens) &&
           (!run->last.valid_until || now < run->last.valid_until) && now >= run->state->good_at;
}

static bool fail_empty(const struct feed_report *report, struct problem *problem) {
    fail(problem, "it is empty, or names no URL or host (--force accepts that)");
    struct span rest = buffer_span(&report->examples);
    struct example first;
    if (example_take(&rest, report->read.counts[FATE_JUNK] ? FATE_JUNK : FATE_SKIPPED, &first)) {
        fail(problem, "%s; line %" PRIu64 ", \"%.*s\": %.*s", problem->text, first.line,
             (int)first.text.length, first.text.data, (int)first.reason.length, first.reason.data);
    }
    return false;
}

static bool passes_guards(const struct intake *intake, const struct feed_run *run,
                          struct problem *problem) {
    const struct feed_history *history = &run->last.history;
    const struct feed_measure *measure = &run->tally.measure;
    const struct feed_outcome *outcome = &run->tally.outcome;
    bool is_first = !run->state->good_at;
    // A rolling feed may well shrink, and loses nothing by it.
    bool may_shrink = run->config->keep_seconds && !is_first;
    if (!measure->named && !may_shrink && (run->state->named || is_first)) {
        return fail_empty(run->report, problem);
    }
    if (outcome->is_new_plan && measure->named && !feed_keeps_most_entries(history, measure)) {
        return fail(problem,
                    "it no longer fits its plan (%s), and read another way it keeps few of its "
                    "entries; if that way is right, give %s",
                    run->last.summary.plan, outcome->options);
    }
    return guard_against_known_sites(history, measure, problem) &&
           (may_shrink || guard_against_shrinking(history, measure, intake->list->now, problem));
}

static void set_aside(struct intake *intake, struct feed_run *run) {
    struct feed_state *state = run->state;
    const char *cause = run->report->read.problem.text;
    int64_t keep_seconds = run->config->keep_seconds;
    int64_t held_until =
        state->good_at + (keep_seconds > GUARD_SECONDS ? keep_seconds : GUARD_SECONDS);
    if (state->good_at && (state->named || keep_seconds) && intake->list->now <= held_until) {
        run->report->standing = STANDING_HELD;
        intake->request->warn("%s; its last good entries stay until %s", cause,
                              text_of_date(held_until).text);
        return;
    }
    intake->request->warn(
        "%s%s", cause, state->named ? "; its last good entries are over a week old, and go" : "");
    run->report->standing = STANDING_FAILED;
    if (state->good_at) {
        intake->change->actions[run->id] = FEED_DROP;
    }
    state->good_at = state->named = 0;
    run->last.fingerprint = 0;
    set_note(intake, run, NOTE_DOUBTS, SPAN(""));
}

static void mark_good(struct intake *intake, struct feed_run *run,
                      const struct feed_measure *measure) {
    struct feed_state *state = run->state;
    int64_t now = intake->list->now;
    if (measure->digest != run->last.history.last.digest || !state->changed_at ||
        state->changed_at > now) {
        state->changed_at = now;
    }
    if (intake->request->force) {
        run->last.history = (struct feed_history){0};
    }
    feed_history_add(&run->last.history, measure, now);
    run->last.list_run = intake->list->run;
    state->good_at = now;
    state->named = measure->named;
    if (run->report->read.problem.text[0]) {
        intake->request->warn("%s", run->report->read.problem.text);
    }
    if (now - state->changed_at >= (int64_t)FEED_QUIET_DAYS * SECONDS_IN_DAY) {
        intake->request->warn("%s has not changed since %s; is it still maintained?", state->name,
                              text_of_date(state->changed_at).text);
    }
}

static void leave_as_it_is(struct intake *intake, struct feed_run *run) {
    run->report->is_unchanged = true;
    run->report->read = run->last.summary;
    buffer_append_span(&run->report->examples, feed_run_note(intake, run, NOTE_EXAMPLES));
    struct feed_measure same = run->last.history.last;
    mark_good(intake, run, &same);
}

static void take(struct intake *intake, struct feed_run *run, uint64_t fingerprint) {
    intake->change->actions[run->id] = FEED_REPLACE;
    run->report->has_new_plan = run->tally.outcome.is_new_plan;
    if (run->report->has_new_plan) {
        intake->request->warn("%s no longer fits its plan (%s), and is now read as %s",
                              run->state->name, run->last.summary.plan, run->tally.outcome.plan);
    }
    run->last.fingerprint = fingerprint;
    run->last.valid_until = run->tally.outcome.valid_until;
    run->last.summary = run->report->read;
    buffer_append_span(&run->examples, buffer_span(&run->report->examples));
    set_note(intake, run, NOTE_EXAMPLES, buffer_span(&run->examples));
    set_note(intake, run, NOTE_DOUBTS, buffer_span(&run->tally.doubts));
    mark_good(intake, run, &run->tally.measure);
}

static enum feed_status read_feed(struct intake *intake, struct feed_run *run,
                                  struct feed_copy *copy) {
    const struct tally_request request = {.list = intake->list,
                                          .change = intake->change,
                                          .id = run->id,
                                          .config = run->config,
                                          .spared = &intake->spared,
                                          .stored_plan = run->last.summary.plan,
                                          .last_measure = &run->last.history.last};
    enum feed_status status = tally_feed(&request, copy, &run->tally, run->report);
    struct read_summary *read = &run->report->read;
    const struct feed_outcome *outcome = &run->tally.outcome;
    snprintf(read->format, sizeof read->format, "%s", outcome->format);
    memcpy(read->columns, outcome->columns, sizeof read->columns);
    memcpy(read->plan, outcome->plan, sizeof read->plan);
    struct problem cause;
    if (status == FEED_OK && !intake->request->force && !passes_guards(intake, run, &cause)) {
        fail(&read->problem, "%s: %s", run->state->name, cause.text);
        return FEED_BROKEN;
    }
    return status;
}

bool feed_run_take(struct intake *intake, struct feed_run *run, const struct fetch *fetch,
                   struct problem *problem) {
    load_last_read(intake, run);
    intake->change->terms[run->id] = (struct feed_terms){.is_first_read = !run->state->good_at,
                                                         .keep_seconds = run->config->keep_seconds,
                                                         .last_read_at = run->state->good_at};
    enum feed_status status = fetch->status;
    if (status == FEED_OK) {
        uint64_t fingerprint = fingerprint_of(intake, run->config, fetch->copy);
        if (is_unchanged(intake, run, fingerprint)) {
            leave_as_it_is(intake, run);
        } else if ((status = read_feed(intake, run, fetch->copy)) == FEED_OK) {
            take(intake, run, fingerprint);
        }
    } else {
        run->report->read.problem = fetch->problem;
    }
    if (status == FEED_REFUSED) {
        *problem = run->report->read.problem;
        return false;
    }
    if (status != FEED_OK) {
        set_aside(intake, run);
    }
    run->report->changed_at = run->state->changed_at;
    set_note(intake, run, NOTE_LAST_READ,
             (struct span){(const char *)&run->last, sizeof run->last});
    return (!run->examples.failed && !run->report->examples.failed) || fail_memory(problem);
}
