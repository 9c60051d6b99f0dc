#include "cli/cli.h"
#include "native/text.h"
#include "store/list.h"
#include "store/reader.h"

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

int command_info(int argc, char **argv) {
    struct list_options given;
    if (!read_list_options(argc, argv, "json", &given)) {
        return EXIT_ERROR;
    }
    if (given.count) {
        say("info takes no argument such as \"%s\"", given.arguments[0]);
        return EXIT_ERROR;
    }
    struct problem problem;
    struct reader *reader = reader_open(given.list, &problem);
    if (!reader) {
        return say_problem(&problem);
    }
    struct buffer out = {0};
    (given.has_flag ? append_json : append_text)(&out, reader,
                                                 clock_now() > reader_manifest(reader)->stale_at);
    reader_close(reader);
    return print_and_free(&out, EXIT_FINE);
}
