#include "cli/arguments.h"
#include "cli/output.h"
#include "list/reader.h"
#include "native/system/clock.h"
#include "native/text/json.h"
#include "native/text/text.h"
#include "store/feed_table.h"

#include <inttypes.h>

// A list of format 1 gives only the rate that was asked for.
static double false_hit_rate_of(const struct manifest *manifest) {
    return manifest->format > 1 ? manifest->measured_false_hit_rate : manifest->false_hit_rate;
}

// 0 when unknown.
static int64_t changed_at(const struct manifest *manifest, struct span feed) {
    for (size_t i = 0; i < manifest->feed_count; i++) {
        if (span_equals(span_of(manifest->feeds[i].name), feed)) {
            return manifest->feeds[i].changed_at;
        }
    }
    return 0;
}

static void write_feeds(struct json *json, const struct reader *reader) {
    const struct manifest *manifest = reader_manifest(reader);
    const struct span *names = reader_index(reader)->feed_names;
    json_open_array(json, "feeds");
    for (size_t id = MANUAL_FEED + 1; id < FEED_ID_COUNT; id++) {
        if (names[id].length) {
            json_text(json, NULL, names[id]);
        }
    }
    json_close_array(json);
    json_open_object(json, "feedsChangedAt");
    for (size_t i = 0; i < manifest->feed_count; i++) {
        if (manifest->feeds[i].changed_at) {
            json_string(json, manifest->feeds[i].name,
                        text_of_time(manifest->feeds[i].changed_at).text);
        }
    }
    json_close_object(json);
}

static void append_json(struct buffer *out, const struct reader *reader) {
    const struct manifest *manifest = reader_manifest(reader);
    struct json json = json_begin(out);
    json_open_object(&json, NULL);
    json_string(&json, "name", manifest->name);
    json_string(&json, "contact", manifest->contact);
    json_integer(&json, "version", manifest->version);
    json_string(&json, "builtAt", text_of_time(manifest->built_at).text);
    json_string(&json, "staleAt", text_of_time(manifest->stale_at).text);
    json_bool(&json, "stale", clock_now() > manifest->stale_at);
    json_integer(&json, "entries", (int64_t)manifest->entries);
    json_integer(&json, "filterBytes", (int64_t)manifest->filter.whole.size);
    json_integer(&json, "stages", reader_sieve(reader)->stage_count);
    json_number(&json, "falseHitRate", manifest->false_hit_rate);
    json_number(&json, "measuredFalseHitRate", false_hit_rate_of(manifest));
    json_integer(&json, "buckets", INT64_C(1) << reader_index(reader)->bits);
    json_string(&json, "key", reader_key(reader).text);
    write_feeds(&json, reader);
    json_close_object(&json);
    json_end(&json);
}

static void append_feeds(struct buffer *out, const struct reader *reader) {
    const struct span *names = reader_index(reader)->feed_names;
    const char *label = "feeds";
    for (size_t id = MANUAL_FEED + 1; id < FEED_ID_COUNT; id++) {
        if (!names[id].length) {
            continue;
        }
        text_append_format(out, "%-16s", label);
        text_append_printable(out, names[id]);
        int64_t time = changed_at(reader_manifest(reader), names[id]);
        if (time) {
            text_append_format(out, ", last changed on %s", text_of_date(time / 1000).text);
        }
        buffer_append_byte(out, '\n');
        label = "";
    }
}

static void append_text(struct buffer *out, const struct reader *reader) {
    const struct manifest *manifest = reader_manifest(reader);
    buffer_append_span(out, SPAN("name            "));
    text_append_printable(out, span_of(manifest->name));
    buffer_append_span(out, SPAN("\ncontact         "));
    text_append_printable(out, span_of(manifest->contact[0] ? manifest->contact : "none"));
    text_append_format(out, "\nversion         %" PRId64 "\n", manifest->version);
    text_append_format(out, "built           %s\n", text_of_time(manifest->built_at).text);
    text_append_format(out, "stale           %s %s\n",
                       clock_now() > manifest->stale_at ? "yes, since" : "no, not until",
                       text_of_time(manifest->stale_at).text);
    text_append_format(out, "entries         %" PRIu64 "\n", manifest->entries);
    text_append_format(out, "filter          %" PRIu64 " bytes\n", manifest->filter.whole.size);
    text_append_format(out, "stages          %u\n", reader_sieve(reader)->stage_count);
    text_append_format(out, "false-hit rate  %.6f, and %.6f was asked for\n",
                       false_hit_rate_of(manifest), manifest->false_hit_rate);
    text_append_format(out, "buckets         %u\n", 1U << reader_index(reader)->bits);
    text_append_format(out, "key             %s\n", reader_key(reader).text);
    append_feeds(out, reader);
}

static void warn_of_quiet_feeds(const struct manifest *manifest) {
    for (size_t i = 0; i < manifest->feed_count; i++) {
        const struct manifest_feed *feed = &manifest->feeds[i];
        int64_t quiet_seconds = (manifest->built_at - feed->changed_at) / 1000;
        if (feed->changed_at && quiet_seconds >= (int64_t)FEED_QUIET_DAYS * SECONDS_IN_DAY) {
            say("%s has not changed since %s", feed->name,
                text_of_date(feed->changed_at / 1000).text);
        }
    }
}

static int run_info(const struct arguments *arguments) {
    const char *list = option_value(arguments, "list");
    struct problem problem;
    struct reader *reader = reader_open(list, &problem);
    if (!reader) {
        return say_problem(&problem);
    }
    struct buffer out = {0};
    if (option_is_given(arguments, "json")) {
        append_json(&out, reader);
    } else {
        append_text(&out, reader);
    }
    warn_of_quiet_feeds(reader_manifest(reader));
    reader_close(reader);
    return print_and_free(&out, EXIT_FINE);
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder, or a copy of its public/ folder"),
    {"json", .meaning = "print JSON"},
    {0},
};

const struct command info_command = {
    .name = "info",
    .usage = "--list LIST [--json]",
    .summary = "Show a list's version, size and key",
    .options = options,
    .run = run_info,
};
