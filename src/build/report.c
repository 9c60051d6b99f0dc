#include "build/report.h"

enum {
    EXAMPLES_KEPT = 1000,
    EXAMPLE_BYTES = 200,
};

// The text and the reason follow it.
struct example_head {
    uint64_t line;
    uint32_t fate;
    uint16_t text_length, reason_length;
};

const char *fate_name(enum fate fate) {
    static const char *const names[FATE_COUNT] = {"accepted", "duplicate", "junk",   "protected",
                                                  "doubted",  "allowed",   "skipped"};
    return names[fate];
}

void report_note(struct feed_report *report, enum fate fate, uint64_t line, struct span text,
                 const char *reason) {
    uint64_t count = ++report->read.counts[fate];
    // Each doubted entry is for the operator to judge, so all of those are named, and in full.
    if (fate != FATE_DOUBTED) {
        if (fate == FATE_ACCEPTED || count > EXAMPLES_KEPT) {
            return;
        }
        text.length = text.length < EXAMPLE_BYTES ? text.length : EXAMPLE_BYTES;
    }
    struct example_head head = {line, fate, (uint16_t)text.length,
                                reason ? (uint16_t)strlen(reason) : 0};
    buffer_append(&report->examples, &head, sizeof head);
    buffer_append(&report->examples, text.data, head.text_length);
    buffer_append(&report->examples, reason, head.reason_length);
}

bool example_take(struct span *rest, enum fate fate, struct example *example) {
    struct example_head head;
    while (rest->length >= sizeof head) {
        memcpy(&head, rest->data, sizeof head);
        struct span texts = span_from(*rest, sizeof head);
        if (texts.length < (size_t)head.text_length + head.reason_length) {
            break;
        }
        *rest = span_from(texts, (size_t)head.text_length + head.reason_length);
        if (head.fate == fate) {
            *example = (struct example){head.line,
                                        span_first(texts, head.text_length),
                                        {texts.data + head.text_length, head.reason_length}};
            return true;
        }
    }
    return false;
}

uint64_t report_records_read(const struct feed_report *report) {
    uint64_t count = 0;
    for (enum fate fate = 0; fate < FATE_COUNT; fate++) {
        count += report->read.counts[fate];
    }
    return count;
}

void report_add_line(struct buffer *lines, struct span text) {
    buffer_append_span(lines, text);
    buffer_append_byte(lines, '\n');
}

size_t report_count_feeds(const struct build_report *report, enum standing standing) {
    size_t count = 0;
    for (size_t i = 0; i < report_feed_count(report); i++) {
        count += report_feed(report, i)->standing == standing;
    }
    return count;
}

bool report_took_all(const struct build_report *report) {
    return report_count_feeds(report, STANDING_OK) == report_feed_count(report);
}

void report_free(struct build_report *report) {
    for (size_t i = 0; i < report_feed_count(report); i++) {
        buffer_free(&report_feed(report, i)->examples);
    }
    buffer_free(&report->feeds);
    buffer_free(&report->dropped);
    buffer_free(&report->dropped_lists);
    buffer_free(&report->suppressed);
    buffer_free(&report->ended);
    buffer_free(&report->to_add);
    buffer_free(&report->to_remove);
}
