#include "build/report.h"

#include "native/text/text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    EXAMPLES_KEPT = 1000,
    EXAMPLES_SHOWN = 3,
    EXAMPLE_BYTES = 200,
    EXAMPLE_BYTES_SHOWN = 70
};

static const char *const fate_names[FATE_COUNT] = {"accepted",  "duplicate", "junk",
                                                   "protected", "allowed",   "skipped"};
static const char *const standing_names[] = {"ok", "held", "failed"};

struct example {
    uint64_t line;
    size_t length;
    char reason[80];
    char text[EXAMPLE_BYTES];
};

void report_note(struct feed_report *report, enum fate fate, uint64_t line, struct span text,
                 const char *reason) {
    if (report->counts[fate]++ < EXAMPLES_KEPT && fate != FATE_ACCEPTED) {
        struct example example = {
            .line = line, .length = text.length < EXAMPLE_BYTES ? text.length : EXAMPLE_BYTES};
        snprintf(example.reason, sizeof example.reason, "%s", reason ? reason : "");
        if (example.length) {
            memcpy(example.text, text.data, example.length);
        }
        buffer_append(&report->examples[fate], &example, sizeof example);
    }
}

void report_append_first_refusal(struct buffer *out, const struct feed_report *report) {
    enum fate fate = report->counts[FATE_JUNK] ? FATE_JUNK : FATE_SKIPPED;
    if (report->examples[fate].length) {
        const struct example *example = BUFFER_ITEMS(&report->examples[fate], struct example);
        text_append_format(out, "; line %" PRIu64 ", \"%.*s\": %s", example->line,
                           (int)example->length, example->text, example->reason);
    }
}

static void free_feed_report(struct feed_report *report) {
    buffer_free(&report->columns);
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        buffer_free(&report->examples[fate]);
    }
}

void report_free(struct build_report *report) {
    for (size_t i = 0; i < BUFFER_COUNT(&report->feeds, struct feed_report); i++) {
        free_feed_report(BUFFER_ITEMS(&report->feeds, struct feed_report) + i);
    }
    buffer_free(&report->feeds);
    buffer_free(&report->dropped);
}

size_t report_count_feeds(const struct build_report *report, enum standing standing) {
    size_t count = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&report->feeds, struct feed_report); i++) {
        count += BUFFER_ITEMS(&report->feeds, struct feed_report)[i].standing == standing;
    }
    return count;
}

bool report_took_all(const struct build_report *report) {
    return report_count_feeds(report, STANDING_OK) ==
           BUFFER_COUNT(&report->feeds, struct feed_report);
}

static uint64_t records_read(const struct feed_report *report) {
    uint64_t count = 0;
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        count += report->counts[fate];
    }
    return count;
}

static void append_examples_text(struct buffer *out, const struct feed_report *feed,
                                 enum fate fate) {
    const struct buffer *examples = &feed->examples[fate];
    size_t shown = fate == FATE_DUPLICATE ? 1 : EXAMPLES_SHOWN;
    for (size_t i = 0; i < BUFFER_COUNT(examples, struct example) && i < shown; i++) {
        const struct example *example = BUFFER_ITEMS(examples, struct example) + i;
        bool is_long = example->length > EXAMPLE_BYTES_SHOWN;
        text_append_format(out, "  %-9s line %" PRIu64 ": ", fate_names[fate], example->line);
        text_append_printable(
            out, (struct span){example->text, is_long ? EXAMPLE_BYTES_SHOWN : example->length});
        buffer_append_span(out, is_long ? SPAN("...") : SPAN(""));
        text_append_format(out, example->reason[0] ? " (%s)\n" : "%s\n", example->reason);
    }
}

static void append_feed_text(struct buffer *out, const struct feed_report *feed) {
    text_append_printable(out, span_of(feed->name));
    if (feed->standing != STANDING_OK) {
        text_append_format(out, ": not taken%s\n",
                           feed->standing == STANDING_HELD ? "; its last good entries stay" : "");
        return;
    }
    text_append_format(out, " (%s%s", feed->format, feed->columns.length ? ", " : "");
    text_append_printable(out, buffer_span(&feed->columns));
    text_append_format(out, "): %" PRIu64 " read", records_read(feed));
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        if (feed->counts[fate] || fate <= FATE_PROTECTED) {
            text_append_format(out, ", %" PRIu64 " %s", feed->counts[fate], fate_names[fate]);
        }
    }
    buffer_append_byte(out, '\n');
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        append_examples_text(out, feed, fate);
    }
}

void report_append_outcome(struct buffer *out, const struct published *published) {
    const struct manifest *manifest = &published->manifest;
    text_append_format(out,
                       "%s version %" PRId64 ": %" PRIu64 " %s (+%" PRIu64 " -%" PRIu64
                       "), a filter of %" PRIu64 " bytes\n",
                       published->is_new_version ? "published" : "no change; renewed",
                       manifest->version, manifest->entries,
                       manifest->entries == 1 ? "entry" : "entries", published->added,
                       published->removed, manifest->filter.whole.size);
}

void report_append_text(struct buffer *out, const struct build_report *report) {
    for (size_t i = 0; i < BUFFER_COUNT(&report->feeds, struct feed_report); i++) {
        append_feed_text(out, BUFFER_ITEMS(&report->feeds, struct feed_report) + i);
    }
    report_append_outcome(out, &report->published);
    text_append_format(out, "key %s\n", report->key.text);
}

static void append_examples_json(struct buffer *out, const struct buffer *examples) {
    for (size_t i = 0; i < BUFFER_COUNT(examples, struct example); i++) {
        const struct example *example = BUFFER_ITEMS(examples, struct example) + i;
        text_append_format(out, "%s{\"line\":%" PRIu64 ",\"text\":", i ? "," : "", example->line);
        text_append_json(out, (struct span){example->text, example->length});
        if (example->reason[0]) {
            buffer_append_span(out, SPAN(",\"reason\":"));
            text_append_json(out, span_of(example->reason));
        }
        buffer_append_byte(out, '}');
    }
}

static void append_feed_json(struct buffer *out, const struct feed_report *feed) {
    buffer_append_span(out, SPAN("{\"name\":"));
    text_append_json(out, span_of(feed->name));
    text_append_format(out, ",\"status\":\"%s\",\"format\":\"%s\",\"read\":%" PRIu64,
                       standing_names[feed->standing], feed->format, records_read(feed));
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        text_append_format(out, ",\"%s\":%" PRIu64, fate_names[fate], feed->counts[fate]);
    }
    if (feed->columns.length) {
        buffer_append_span(out, SPAN(",\"columns\":"));
        text_append_json(out, buffer_span(&feed->columns));
    }
    if (feed->problem.text[0]) {
        buffer_append_span(out, SPAN(",\"problem\":"));
        text_append_json(out, span_of(feed->problem.text));
    }
    for (enum fate fate = FATE_DUPLICATE; fate < FATE_COUNT; fate++) {
        text_append_format(out, "%s\"%s\":[", fate == FATE_DUPLICATE ? ",\"examples\":{" : ",",
                           fate_names[fate]);
        append_examples_json(out, &feed->examples[fate]);
        buffer_append_byte(out, ']');
    }
    buffer_append_span(out, SPAN("}}"));
}

void report_append_json(struct buffer *out, const struct build_report *report) {
    const struct published *published = &report->published;
    text_append_format(out,
                       "{\"version\":%" PRId64 ",\"changed\":%s,\"folded\":%s,\"entries\":%" PRIu64
                       ",\"added\":%" PRIu64 ",\"removed\":%" PRIu64 ",\"filterBytes\":%" PRIu64
                       ",\"filesWritten\":%zu,\"key\":\"%s\",\"dropped\":[",
                       published->manifest.version, published->is_new_version ? "true" : "false",
                       published->is_folded ? "true" : "false", published->manifest.entries,
                       published->added, published->removed, published->manifest.filter.whole.size,
                       published->files_written, report->key.text);
    for (struct span names = buffer_span(&report->dropped); names.length;) {
        text_append_json(out, span_take(&names, '\n'));
        buffer_append(out, ",", names.length > 0);
    }
    buffer_append_span(out, SPAN("],\"feeds\":["));
    for (size_t i = 0; i < BUFFER_COUNT(&report->feeds, struct feed_report); i++) {
        buffer_append(out, ",", i > 0);
        append_feed_json(out, BUFFER_ITEMS(&report->feeds, struct feed_report) + i);
    }
    buffer_append_span(out, SPAN("]}\n"));
}
