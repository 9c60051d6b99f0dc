#include "build/build.h"

#include "build/intake/intake.h"
#include "build/site_lists.h"
#include "core/match/sieve_draft.h"
#include "native/text/text.h"
#include "store/decisions.h"

#include <stdio.h>

static bool copy_setting(char text[MANIFEST_TEXT_BYTES], const char *name, const char *value,
                         struct problem *problem) {
    return !value || snprintf(text, MANIFEST_TEXT_BYTES, "%s", value) < MANIFEST_TEXT_BYTES ||
           fail(problem, "a list's %s has at most %d bytes", name, MANIFEST_TEXT_BYTES - 1);
}

static bool apply_settings(struct locked_list *list, const struct config *config,
                           struct problem *problem) {
    if (config->stale_after_seconds) {
        list->stale_after = config->stale_after_seconds * 1000;
    }
    if (config->newest) {
        list->newest = config->newest;
    }
    if (config->false_hit_rate) {
        list->false_hit_rate = config->false_hit_rate;
    }
    if (!false_hit_rate_is_valid(list->false_hit_rate)) {
        return fail(problem, FALSE_HIT_RATE_RANGE);
    }
    return copy_setting(list->name, "name", config->name, problem) &&
           copy_setting(list->contact, "contact", config->contact, problem) &&
           copy_setting(list->extension_url, "extension", config->extension, problem);
}

static void warn_of_state(const struct locked_list *list, warning_function warn) {
    if (list->doubted_clock) {
        warn("the clock says %s, but the last build was on %s; nothing ages until the clock has "
             "run for a day",
             text_of_date(list->doubted_clock).text, text_of_date(list->now).text);
    }
    if (list->is_behind) {
        warn("%s is older than what is published, so later decisions are lost: repeat them",
             list->state_folder.text);
    }
}

static void report_ended(void *context, const struct decision *decision) {
    struct intake *intake = context;
    if (decision->ends_at && decision->ends_at <= intake->list->now) {
        report_add_line(&intake->report->ended, entry_shown(&decision->entry));
    }
}

static void report_suppressed(void *context, const struct decision *decision) {
    struct intake *intake = context;
    struct record record;
    if (database_find(&intake->list->database, &decision->entry, &record) &&
        record_is_suppressed(&record.value)) {
        report_add_line(&intake->report->suppressed, entry_shown(&decision->entry));
    }
}

static void report_preview(void *context, const struct entry *entry, bool is_added) {
    struct build_report *report = context;
    report_add_line(is_added ? &report->to_add : &report->to_remove, entry_shown(entry));
}

// Each feed has its own guards. That of the whole list is for the operator's slips: a feed left
// out, a feed given to --allow, or a lost state/ that took the feeds' history with it.
static bool may_shrink(const struct intake *intake, bool has_history) {
    uint64_t lost = (uint64_t)intake->dropped_entries;
    for (size_t i = 0; intake->change->judges_kept && i < report_feed_count(intake->report); i++) {
        const uint64_t *counts = report_feed(intake->report, i)->read.counts;
        lost += counts[FATE_ALLOWED] + counts[FATE_PROTECTED];
    }
    return intake->request->force || (has_history && lost * 2 <= intake->list->previous.entries);
}

static bool build_list(struct intake *intake, struct problem *problem) {
    const struct build_request *request = intake->request;
    struct locked_list *list = intake->list;
    struct build_report *report = intake->report;
    bool has_history = database_number(&list->database, "version") != 0;
    warn_of_state(list, request->warn);
    if (!request->is_dry_run) {
        publish_make_room(list);
    }
    decisions_each(&list->database, report_ended, intake);
    if (!apply_settings(list, request->config, problem) ||
        !site_lists_load(list, request, intake->context, report, problem) ||
        !intake_feeds(intake, problem)) {
        return false;
    }
    bool has_fresh_feed = report_count_feeds(report, STANDING_OK) > 0;
    if (!has_fresh_feed && !report_count_feeds(report, STANDING_HELD)) {
        return fail(problem, "no feed could be taken, so nothing was published");
    }
    if (!decisions_end_expired(&list->database, list->now, intake->change)) {
        return fail_memory(problem);
    }
    struct publish_options how = {.may_shrink = may_shrink(intake, has_history),
                                  .keeps_stale = !has_fresh_feed,
                                  .preview = request->is_dry_run ? report_preview : NULL,
                                  .context = report};
    if (!publish(list, intake->change, how, &report->published, problem)) {
        return false;
    }
    decisions_each(&list->database, report_suppressed, intake);
    if (report->published.is_hardened) {
        request->warn("some entries seem chosen to crowd the filter, so it was laid out anew");
    }
    if (!request->is_dry_run) {
        site_lists_warn_of_overruled(&list->exclusions, &list->database, request->warn);
    }
    return (!report->to_add.failed && !report->to_remove.failed) || fail_memory(problem);
}

bool build_run(const struct build_request *request, struct build_report *report,
               struct problem *problem) {
    struct locked_list *list = request->is_dry_run
                                   ? locked_list_preview(request->folder, problem)
                                   : locked_list_open(request->folder, true, problem);
    if (!list) {
        return false;
    }
    report->key = public_key_text(&list->key.public);
    report->is_dry_run = request->is_dry_run;
    report->now = list->now;
    struct path downloads = path_join(list->state_folder.text, "downloads");
    const struct feed_context context = {.download_folder = downloads.text,
                                         .show_progress = request->shows_progress,
                                         .is_dry_run = request->is_dry_run,
                                         .force = request->force,
                                         .now = list->now};
    struct change change = {0};
    struct intake intake = {
        .request = request, .context = &context, .list = list, .change = &change, .report = report};
    bool ok = build_list(&intake, problem);
    change_free(&change);
    intake_free(&intake);
    locked_list_close(list);
    return ok;
}
