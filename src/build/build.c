#include "build/build.h"

#include "build/intake.h"
#include "build/site_lists.h"
#include "core/match/sieve_draft.h"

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
    if (config->false_hit_rate) {
        list->false_hit_rate = config->false_hit_rate;
    }
    if (!false_hit_rate_is_valid(list->false_hit_rate)) {
        return fail(problem, FALSE_HIT_RATE_RANGE);
    }
    return copy_setting(list->name, "name", config->name, problem) &&
           copy_setting(list->contact, "contact", config->contact, problem);
}

static bool build_list(const struct build_request *request, struct locked_list *list,
                       struct change *change, struct build_report *report,
                       struct problem *problem) {
    struct path downloads = path_join(list->state_folder.text, "downloads");
    const struct feed_context context = {downloads.text, request->shows_progress};
    report->key = public_key_text(&list->key.public);
    if (!apply_settings(list, request->config, problem) ||
        !site_lists_load(&list->exclusions, request->config, &context, request->warn, problem) ||
        !intake_feeds(list, request, &context, change, report, problem)) {
        return false;
    }
    bool has_fresh_feed = report_count_feeds(report, STANDING_OK) > 0;
    if (!has_fresh_feed && !report_count_feeds(report, STANDING_HELD)) {
        return fail(problem, "no feed could be taken, so nothing was published");
    }
    struct publish_options how = {.may_shrink = request->force, .keeps_stale = !has_fresh_feed};
    if (!publish(list, change, how, &report->published, problem)) {
        return false;
    }
    site_lists_warn_of_overruled(&list->exclusions, &list->database, request->warn);
    return true;
}

bool build_run(const struct build_request *request, struct build_report *report,
               struct problem *problem) {
    struct locked_list *list = locked_list_open(request->folder, true, problem);
    if (!list) {
        return false;
    }
    struct change change = {.judges_kept = true};
    bool ok = build_list(request, list, &change, report, problem);
    claims_free(&change.claims);
    locked_list_close(list);
    return ok;
}
