#include "build/report.h"

#include "native/text/json.h"
#include "native/text/text.h"

static void write_count(struct json *json, const char *key, uint64_t count) {
    json_integer(json, key, (int64_t)count);
}

static void write_unless_empty(struct json *json, const char *key, struct span text) {
    if (text.length) {
        json_text(json, key, text);
    }
}

static void write_lines(struct json *json, const char *key, const struct buffer *lines) {
    json_open_array(json, key);
    for (struct span rest = buffer_span(lines); rest.length;) {
        json_text(json, NULL, span_take(&rest, '\n'));
    }
    json_close_array(json);
}

static void write_examples(struct json *json, const struct feed_report *feed, enum fate fate) {
    json_open_array(json, fate_name(fate));
    struct span rest = buffer_span(&feed->examples);
    for (struct example example; example_take(&rest, fate, &example);) {
        json_open_object(json, NULL);
        write_count(json, "line", example.line);
        json_text(json, "text", example.text);
        write_unless_empty(json, "reason", example.reason);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_feed(struct json *json, const struct feed_report *feed) {
    static const char *const standing_names[] = {"ok", "held", "failed"};
    const struct read_summary *read = &feed->read;
    json_open_object(json, NULL);
    json_string(json, "name", feed->name);
    json_string(json, "status", standing_names[feed->standing]);
    json_string(json, "format", read->format[0] ? read->format : "unknown");
    write_count(json, "read", report_records_read(feed));
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        write_count(json, fate_name(fate), read->counts[fate]);
    }
    write_count(json, "widened", read->widened);
    write_unless_empty(json, "columns", span_of(read->columns));
    write_unless_empty(json, "plan", span_of(read->plan));
    write_unless_empty(json, "problem", span_of(read->problem.text));
    if (feed->has_new_plan) {
        json_bool(json, "newPlan", true);
    }
    if (feed->is_unchanged) {
        json_bool(json, "unchanged", true);
    }
    if (feed->changed_at) {
        json_string(json, "changedAt", text_of_time(feed->changed_at * 1000).text);
    }
    if (read->counts[FATE_DOUBTED]) {
        json_string(json, "advice", HOW_TO_ACCEPT_DOUBTED);
    }
    json_open_object(json, "examples");
    for (enum fate fate = FATE_DUPLICATE; fate < FATE_COUNT; fate++) {
        write_examples(json, feed, fate);
    }
    json_close_object(json);
    json_close_object(json);
}

static void write_version(struct json *json, const struct build_report *report) {
    const struct published *published = &report->published;
    json_integer(json, "version", published->manifest.version);
    json_bool(json, "changed", published->is_new_version);
    json_bool(json, "folded", published->is_folded);
    write_count(json, "filterBytes", published->manifest.filter.whole.size);
    write_count(json, "filesWritten", published->files_written);
    json_string(json, "key", report->key.text);
}

void report_append_json(struct buffer *out, const struct build_report *report) {
    struct json json = json_begin(out);
    json_open_object(&json, NULL);
    if (report->is_dry_run) {
        json_bool(&json, "dryRun", true);
        write_lines(&json, "toAdd", &report->to_add);
        write_lines(&json, "toRemove", &report->to_remove);
    } else {
        write_version(&json, report);
    }
    write_count(&json, "entries", report->published.entries);
    write_count(&json, "added", report->published.added);
    write_count(&json, "removed", report->published.removed);
    write_lines(&json, "suppressed", &report->suppressed);
    write_lines(&json, "endedDecisions", &report->ended);
    write_lines(&json, "dropped", &report->dropped);
    write_lines(&json, "droppedLists", &report->dropped_lists);
    json_open_array(&json, "feeds");
    for (size_t i = 0; i < report_feed_count(report); i++) {
        write_feed(&json, report_feed(report, i));
    }
    json_close_array(&json);
    json_close_object(&json);
    json_end(&json);
}
