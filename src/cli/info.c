#include "cli/arguments.h"
#include "cli/output.h"
#include "list/reader.h"
#include "native/system/clock.h"
#include "native/text/text.h"
#include "store/record.h"

#include <inttypes.h>

static void append_feeds(struct buffer *out, const struct reader *reader, bool as_json) {
    const struct bucket_index *index = reader_index(reader);
    const char *separator = "";
    for (size_t id = MANUAL_FEED + 1; id < FEED_ID_COUNT; id++) {
        if (index->feed_names[id].length) {
            buffer_append_span(out, span_of(separator));
            (as_json ? text_append_json : text_append_printable)(out, index->feed_names[id]);
            separator = as_json ? "," : ", ";
        }
    }
}

static void append_json(struct buffer *out, const struct reader *reader, bool is_stale) {
    const struct manifest *manifest = reader_manifest(reader);
    buffer_append_span(out, SPAN("{\"name\":"));
    text_append_json(out, span_of(manifest->name));
    buffer_append_span(out, SPAN(",\"contact\":"));
    text_append_json(out, span_of(manifest->contact));
    text_append_format(
        out,
        ",\"version\":%" PRId64 ",\"builtAt\":\"%s\",\"staleAt\":\"%s\",\"stale\":%s,"
        "\"entries\":%" PRIu64 ",\"filterBytes\":%" PRIu64 ",\"stages\":%u,"
        "\"falseHitRate\":%.15g,\"buckets\":%u,\"key\":\"%s\",\"feeds\":[",
        manifest->version, text_of_time(manifest->built_at).text,
        text_of_time(manifest->stale_at).text, is_stale ? "true" : "false", manifest->entries,
        manifest->filter.whole.size, reader_sieve(reader)->stage_count, manifest->false_hit_rate,
        1U << reader_index(reader)->bits, reader_key(reader).text);
    append_feeds(out, reader, true);
    buffer_append_span(out, SPAN("]}\n"));
}

static void append_text(struct buffer *out, const struct reader *reader, bool is_stale) {
    const struct manifest *manifest = reader_manifest(reader);
    buffer_append_span(out, SPAN("name            "));
    text_append_printable(out, span_of(manifest->name));
    buffer_append_span(out, SPAN("\ncontact         "));
    text_append_printable(out, span_of(manifest->contact[0] ? manifest->contact : "none"));
    text_append_format(
        out,
        "\nversion         %" PRId64 "\nbuilt           %s\nstale           %s %s"
        "\nentries         %" PRIu64 "\nfilter          %" PRIu64 " bytes"
        "\nstages          %u\nfalse-hit rate  %g\nbuckets         %u"
        "\nkey             %s\nfeeds           ",
        manifest->version, text_of_time(manifest->built_at).text,
        is_stale ? "yes, since" : "no, not until", text_of_time(manifest->stale_at).text,
        manifest->entries, manifest->filter.whole.size, reader_sieve(reader)->stage_count,
        manifest->false_hit_rate, 1U << reader_index(reader)->bits, reader_key(reader).text);
    append_feeds(out, reader, false);
    buffer_append_byte(out, '\n');
}

static int run_info(const struct arguments *arguments) {
    const char *list = option_value(arguments, "list");
    struct problem problem;
    struct reader *reader = reader_open(list, &problem);
    if (!reader) {
        return say_problem(&problem);
    }
    struct buffer out = {0};
    (option_is_given(arguments, "json") ? append_json : append_text)(
        &out, reader, clock_now() > reader_manifest(reader)->stale_at);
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
