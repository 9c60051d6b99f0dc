#include "build/intake.h"

#include "native/system/clock.h"
#include "native/text/text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    HOLD_SECONDS = 7 * SECONDS_IN_DAY,
    COLUMNS_SHOWN_BYTES = 200,
};

struct intake {
    struct locked_list *list;
    const struct feed_context *context;
    const struct build_request *request;
    struct change *change;
    int64_t now;
    struct buffer text;
    // The feed being read:
    uint8_t id;
    struct feed_report *report;
};

static uint64_t entries_named(const struct feed_report *report) {
    return report->counts[FATE_ACCEPTED] + report->counts[FATE_PROTECTED] +
           report->counts[FATE_ALLOWED];
}

static bool take_item(void *context, const struct feed_item *item) {
    struct intake *intake = context;
    struct feed_report *report = intake->report;
    struct exclusions *exclusions = &intake->list->exclusions;
    struct entry entry;
    enum entry_status status =
        entry_parse(&exclusions->parser, item->text, item->any_case, &intake->text, &entry);
    if (status != ENTRY_OK) {
        report_note(report, FATE_JUNK, item->line, item->text, entry_status_text(status));
        return status != ENTRY_NO_MEMORY || fail_memory(&report->problem);
    }
    int64_t since = item->seen_at > 0 && item->seen_at < intake->now ? item->seen_at : intake->now;
    uint8_t exclusion = exclusions_judge(exclusions, &entry);
    struct claim claim = {intake->id, item->category, (uint16_t)(since / SECONDS_IN_DAY), exclusion,
                          false};
    enum claim_status added = claims_add(&intake->change->claims, &entry, claim);
    if (added == CLAIM_NO_MEMORY) {
        return fail_memory(&report->problem);
    }
    enum fate fate = added == CLAIM_REPEATED          ? FATE_DUPLICATE
                     : exclusion == EXCLUSION_NONE    ? FATE_ACCEPTED
                     : exclusion == EXCLUSION_ALLOWED ? FATE_ALLOWED
                                                      : FATE_PROTECTED;
    report_note(report, fate, item->line, item->text,
                fate == FATE_PROTECTED ? exclusion_text(exclusion) : NULL);
    return report->counts[FATE_ACCEPTED] <= LIST_MAX_ENTRIES ||
           fail_too_many_entries(&report->problem);
}

static void skip_item(void *context, uint64_t line, struct span text, const char *reason) {
    report_note(((struct intake *)context)->report, FATE_SKIPPED, line, text, reason);
}

static void note_column(void *context, struct span name) {
    struct buffer *columns = &((struct intake *)context)->report->columns;
    if (!memmem(buffer_span(columns).data, columns->length, name.data, name.length) &&
        columns->length < COLUMNS_SHOWN_BYTES) {
        buffer_append_span(columns, columns->length ? SPAN(", ") : SPAN(""));
        buffer_append_span(columns, name);
    }
}

// Whether a feed that was read whole lost too much to be believed. Says how in its problem.
static bool has_shrunk(const struct intake *intake, const struct feed_state *feed) {
    struct feed_report *report = intake->report;
    int64_t named = (int64_t)entries_named(report);
    if (intake->request->force) {
        return false;
    }
    if (named == 0 && (feed->named || !feed->good_at)) {
        struct buffer example = {0};
        report_append_first_refusal(&example, report);
        fail(&report->problem,
             "%s: it is empty, or names no URL or host (--force accepts that)%.*s", feed->name,
             (int)example.length, buffer_span(&example).data);
        buffer_free(&example);
        return true;
    }
    // A feed that has stayed small for a week is small.
    if (named * 2 < feed->named && intake->now - feed->good_at <= HOLD_SECONDS) {
        return !fail(&report->problem,
                     "%s: it shrank from %" PRId64 " entries to %" PRId64 " (--force accepts that)",
                     feed->name, feed->named, named);
    }
    return false;
}

static void set_aside(struct intake *intake, const struct feed_state *feed) {
    struct feed_report *report = intake->report;
    bool is_held = feed->named && intake->now - feed->good_at <= HOLD_SECONDS;
    report->standing = is_held ? STANDING_HELD : STANDING_FAILED;
    intake->change->actions[intake->id] = is_held ? FEED_KEEP : FEED_DROP;
    if (is_held) {
        intake->request->warn("%s; its last good entries stay until %s", report->problem.text,
                              text_of_date(feed->good_at + HOLD_SECONDS).text);
    } else {
        intake->request->warn("%s%s", report->problem.text,
                              feed->named ? "; its last good entries are over a week old, and go"
                                          : "");
    }
}

static bool read_feed(struct intake *intake, const struct feed_source *source,
                      struct problem *problem) {
    struct feed_report *report = intake->report;
    struct feed_state *feed = &intake->list->feeds.feeds[intake->id];
    feed->is_private = source->is_private;
    if (snprintf(feed->credit, sizeof feed->credit, "%s", source->credit ? source->credit : "") >=
        FEED_CREDIT_BYTES) {
        return fail(problem, "%s: a credit has at most %d bytes", feed->name,
                    FEED_CREDIT_BYTES - 1);
    }
    const struct feed_sink sink = {intake, take_item, skip_item, note_column};
    enum feed_status status =
        feed_read(source, intake->context, &sink, &report->format, &report->problem);
    report->format = report->format ? report->format : "unknown";
    if (status == FEED_REFUSED) {
        *problem = report->problem;
        return false;
    }
    if (status == FEED_BROKEN || has_shrunk(intake, feed)) {
        set_aside(intake, feed);
        return true;
    }
    if (report->problem.text[0]) {
        intake->request->warn("%s", report->problem.text);
    }
    feed->good_at = intake->now;
    feed->named = (int64_t)entries_named(report);
    intake->change->actions[intake->id] = FEED_REPLACE;
    return true;
}

static bool is_configured(const struct config *config, const char *name) {
    for (size_t i = 0; i < BUFFER_COUNT(&config->feeds, struct feed_source); i++) {
        if (strcmp(BUFFER_ITEMS(&config->feeds, struct feed_source)[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// A new feed may take a freed id at once, since neither action keeps the old one's entries.
static void drop_other_feeds(struct intake *intake, const struct config *config,
                             struct buffer *dropped) {
    for (size_t id = MANUAL_FEED + 1; id <= MAX_FEEDS; id++) {
        struct feed_state *feed = &intake->list->feeds.feeds[id];
        if (feed->name[0] && !is_configured(config, feed->name)) {
            intake->request->warn("%s is not among this build's feeds, so it is dropped",
                                  feed->name);
            text_append_format(dropped, "%s\n", feed->name);
            *feed = (struct feed_state){0};
            intake->change->actions[id] = FEED_DROP;
        }
    }
}

static bool choose_id(struct intake *intake, const char *name, struct problem *problem) {
    struct feed_table *table = &intake->list->feeds;
    int id = feed_table_find(table, name);
    id = id < 0 ? feed_table_find(table, "") : id;
    intake->id = (uint8_t)id;
    return snprintf(table->feeds[id].name, FEED_NAME_BYTES, "%s", name) < FEED_NAME_BYTES ||
           fail(problem, "%s: a feed's name has at most %d bytes", name, FEED_NAME_BYTES - 1);
}

bool intake_feeds(struct locked_list *list, const struct build_request *request,
                  const struct feed_context *context, struct change *change,
                  struct build_report *report, struct problem *problem) {
    const struct config *config = request->config;
    size_t count = BUFFER_COUNT(&config->feeds, struct feed_source);
    if (count > MAX_FEEDS) {
        return fail(problem, "a list has at most %d feeds, not %zu", MAX_FEEDS, count);
    }
    struct intake intake = {.list = list,
                            .context = context,
                            .request = request,
                            .change = change,
                            .now = clock_now() / 1000};
    drop_other_feeds(&intake, config, &report->dropped);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const struct feed_source *source = BUFFER_ITEMS(&config->feeds, struct feed_source) + i;
        buffer_append(&report->feeds, &(struct feed_report){.name = source->name},
                      sizeof(struct feed_report));
        intake.report = BUFFER_ITEMS(&report->feeds, struct feed_report) + i;
        ok = (!report->feeds.failed || fail_memory(problem)) &&
             choose_id(&intake, source->name, problem) && read_feed(&intake, source, problem);
    }
    buffer_free(&intake.text);
    return ok;
}
