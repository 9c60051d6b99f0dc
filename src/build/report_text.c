#include "build/report.h"

#include "native/text/text.h"

#include <inttypes.h>

enum {
    EXAMPLES_SHOWN = 3,
    EXAMPLE_BYTES_SHOWN = 70,
    REPEATS_SHOWN = 20, // of what every build would say again
};

static void append_example(struct buffer *out, enum fate fate, const struct example *example) {
    text_append_format(out, "  %-9s line %" PRIu64 ": ", fate_name(fate), example->line);
    if (example->text.length > EXAMPLE_BYTES_SHOWN && fate != FATE_DOUBTED) {
        text_append_printable(out, span_first(example->text, EXAMPLE_BYTES_SHOWN));
        buffer_append_span(out, SPAN("..."));
    } else {
        text_append_printable(out, example->text);
    }
    if (example->reason.length) {
        buffer_append_span(out, SPAN(" ("));
        text_append_printable(out, example->reason);
        buffer_append_byte(out, ')');
    }
    buffer_append_byte(out, '\n');
}

static size_t examples_shown(const struct feed_report *feed, enum fate fate) {
    switch (fate) {
    case FATE_DOUBTED:
        return feed->is_unchanged ? REPEATS_SHOWN : SIZE_MAX;
    case FATE_DUPLICATE:
        return 1;
    default:
        return EXAMPLES_SHOWN;
    }
}

static void append_counts(struct buffer *out, const struct feed_report *feed) {
    const struct read_summary *read = &feed->read;
    text_append_format(out, " (%s%s", read->format, read->columns[0] ? ", " : "");
    text_append_printable(out, span_of(read->columns));
    text_append_format(out, "): %" PRIu64 " read", report_records_read(feed));
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        if (read->counts[fate] || fate <= FATE_PROTECTED) {
            text_append_format(out, ", %" PRIu64 " %s", read->counts[fate], fate_name(fate));
        }
    }
    if (read->widened) {
        text_append_format(out, "; %" PRIu64 " more listed by widening", read->widened);
    }
    buffer_append_byte(out, '\n');
}

static void append_feed(struct buffer *out, const struct feed_report *feed, int64_t now) {
    text_append_printable(out, span_of(feed->name));
    if (feed->standing != STANDING_OK) {
        text_append_format(out, ": not taken%s\n",
                           feed->standing == STANDING_HELD ? "; its last good entries stay" : "");
        return;
    }
    append_counts(out, feed);
    if (feed->has_new_plan || strcmp(feed->read.plan, feed->read.format) != 0) {
        text_append_format(out, "  %-9s ", feed->has_new_plan ? "new plan" : "plan");
        text_append_printable(out, span_of(feed->read.plan));
        buffer_append_byte(out, '\n');
    }
    if (now - feed->changed_at >= SECONDS_IN_DAY) {
        text_append_format(out, "  unchanged since %s\n", text_of_date(feed->changed_at).text);
    }
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        struct span rest = buffer_span(&feed->examples);
        struct example example;
        for (size_t i = 0; i < examples_shown(feed, fate) && example_take(&rest, fate, &example);
             i++) {
            append_example(out, fate, &example);
        }
        if (fate == FATE_DOUBTED && example_take(&rest, fate, &example)) {
            buffer_append_span(out, SPAN("  doubted   and more, which --json names\n"));
        }
    }
}

static void append_lines(struct buffer *out, const char *label, const struct buffer *lines,
                         size_t most) {
    struct span rest = buffer_span(lines);
    for (size_t i = 0; i < most && rest.length; i++) {
        buffer_append_span(out, span_of(label));
        text_append_printable(out, span_take(&rest, '\n'));
        buffer_append_byte(out, '\n');
    }
}

static const char *entries_word(uint64_t count) {
    return count == 1 ? "entry" : "entries";
}

void report_append_outcome(struct buffer *out, const struct published *published) {
    const struct manifest *manifest = &published->manifest;
    text_append_format(out,
                       "%s version %" PRId64 ": %" PRIu64 " %s (+%" PRIu64 " -%" PRIu64
                       "), a filter of %" PRIu64 " bytes\n",
                       published->is_new_version ? "published" : "no change; renewed",
                       manifest->version, manifest->entries, entries_word(manifest->entries),
                       published->added, published->removed, manifest->filter.whole.size);
}

void report_append_text(struct buffer *out, const struct build_report *report) {
    const struct published *published = &report->published;
    uint64_t doubted = 0;
    for (size_t i = 0; i < report_feed_count(report); i++) {
        append_feed(out, report_feed(report, i), report->now);
        doubted += report_feed(report, i)->read.counts[FATE_DOUBTED];
    }
    if (doubted) {
        text_append_format(out, "doubted entries are not listed; %s\n", HOW_TO_ACCEPT_DOUBTED);
    }
    append_lines(out, "a decision has ended: ", &report->ended, SIZE_MAX);
    if (published->suppressed) {
        text_append_format(out, "your decisions suppress %" PRIu64 " %s of the feeds\n",
                           published->suppressed, entries_word(published->suppressed));
        append_lines(out, "  suppressed ", &report->suppressed, REPEATS_SHOWN);
    }
    if (report->is_dry_run) {
        append_lines(out, "+ ", &report->to_add, SIZE_MAX);
        append_lines(out, "- ", &report->to_remove, SIZE_MAX);
        text_append_format(out,
                           "dry run: the list would have %" PRIu64 " %s (+%" PRIu64 " -%" PRIu64
                           "); nothing was changed\n",
                           published->entries, entries_word(published->entries), published->added,
                           published->removed);
    } else {
        report_append_outcome(out, published);
        text_append_format(out, "key %s\n", report->key.text);
    }
}
