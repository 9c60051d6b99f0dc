#include "check/scanner.h"

#include "check/screen.h"
#include "core/base/hash.h"
#include "native/text/top_level_domains.h"

#include <inttypes.h>

static void note_memory(struct scanner *scanner, bool has_memory) {
    if (!has_memory) {
        fail_memory(&scanner->problem);
    }
}

static void report(struct scanner *scanner, const struct link_reading *reading,
                   const struct answer *answer) {
    struct span key =
        answer->finding.verdict == VERDICT_LISTED ? answer->finding.entry : reading->text;
    size_t count = text_set_count(&scanner->reported);
    text_set_add(&scanner->reported, key, hash_bytes(key.data, key.length, 0));
    if (text_set_count(&scanner->reported) > count || scanner->reported.text.failed) {
        uint64_t number =
            scanner->mail == MAIL_NONE ? scanner->line->number : scanner->message_line;
        const struct sighting sighting = {number, scanner->line->text, reading, answer};
        scanner->request.visit(scanner->request.context, &sighting);
    }
}

static bool check_link(void *context, const struct link *link) {
    struct scanner *scanner = context;
    struct link_reading unconfirmed = {0};
    struct answer answer;
    for (size_t i = 0; link->kind != LINK_EMAIL && i < link->reading_count; i++) {
        struct link_reading reading = link_reading_to_check(link, i);
        list_set_check(scanner->request.lists, reading.text, &answer);
        if (answer.finding.verdict == VERDICT_LISTED) {
            report(scanner, &reading, &answer);
            return true;
        }
        if (answer.finding.verdict == VERDICT_UNCONFIRMED && !unconfirmed.end) {
            unconfirmed = reading;
        }
    }
    // A later check has overwritten its answer.
    if (unconfirmed.end) {
        list_set_check(scanner->request.lists, unconfirmed.text, &answer);
        report(scanner, &unconfirmed, &answer);
    }
    return true;
}

static void scan_line(void *context, const struct stream_line *line) {
    struct scanner *scanner = context;
    if (!line->is_continuation && text_set_count(&scanner->reported)) {
        text_set_free(&scanner->reported);
    }
    scanner->line = line;
    note_memory(scanner, links_find(&scanner->finder, line->text, check_link, scanner));
}

static void scan_text(void *context, struct span text) {
    struct scanner *scanner = context;
    // An attachment may be anything, so it is not held to being UTF-8.
    struct line_splitter splitter = {scan_line, scanner, .has_begun = true};
    line_splitter_take(&splitter, text, &scanner->problem);
    note_memory(scanner, line_splitter_finish(&splitter));
}

static void scan_message(struct scanner *scanner) {
    struct span message = buffer_span(&scanner->message);
    note_memory(scanner, !scanner->message.failed);
    if (message.length && !mail_decode(message, scan_text, scanner, &scanner->problem)) {
        scan_text(scanner, message);
    }
    scanner->message.length = 0;
}

static void take_mail_line(struct scanner *scanner, const struct stream_line *line) {
    if (scanner->mail == MAIL_MBOX && !line->is_continuation && mail_is_envelope(line->text)) {
        scan_message(scanner);
        scanner->message_line = line->number;
        return;
    }
    if (scanner->message.length > MESSAGE_MAX_BYTES) {
        fail(&scanner->problem,
             "the message at line %" PRIu64 " is over 256 MiB, so its end was not decoded",
             scanner->message_line);
        scan_line(scanner, line);
        return;
    }
    if (line->is_continuation && scanner->message.length) {
        scanner->message.length--;
    }
    buffer_append_span(&scanner->message, line->text);
    buffer_append_byte(&scanner->message, '\n');
}

static void scan_waiting_lines(struct scanner *scanner) {
    struct screened_line *lines = BUFFER_ITEMS(&scanner->waiting, struct screened_line);
    size_t count = BUFFER_COUNT(&scanner->waiting, struct screened_line);
    note_memory(scanner, !scanner->waiting.failed);
    screen_lines(scanner->request.lists, scanner->request.wants_addresses, lines, count);
    for (size_t i = 0; i < count; i++) {
        if (lines[i].is_suspect) {
            scan_line(scanner, &lines[i].line);
        }
    }
    scanner->waiting.length = 0;
}

static void take_line(void *context, const struct stream_line *line) {
    struct scanner *scanner = context;
    if (line->number == 1 && !line->is_continuation) {
        scanner->mail = mail_kind_of(scanner->request.name, line->text);
    }
    if (scanner->mail != MAIL_NONE) {
        take_mail_line(scanner, line);
    } else if (line->is_in_block) {
        buffer_append(&scanner->waiting, &(struct screened_line){*line, false},
                      sizeof(struct screened_line));
    } else {
        scan_waiting_lines(scanner);
        scan_line(scanner, line);
    }
}

void scanner_begin(struct scanner *scanner, const struct scan_request *request) {
    *scanner = (struct scanner){
        .request = *request,
        .finder = {top_level_domains(), .wants_addresses = request->wants_addresses},
        .splitter = {take_line, .context = scanner},
        .message_line = 1,
    };
}

bool scanner_take(struct scanner *scanner, struct span block, struct problem *problem) {
    list_set_refresh(scanner->request.lists);
    bool is_taken = line_splitter_take(&scanner->splitter, block, problem);
    scan_waiting_lines(scanner);
    return is_taken;
}

bool scanner_finish(struct scanner *scanner, struct problem *problem) {
    note_memory(scanner, line_splitter_finish(&scanner->splitter));
    scan_message(scanner);
    buffer_free(&scanner->message);
    buffer_free(&scanner->waiting);
    text_set_free(&scanner->reported);
    link_finder_free(&scanner->finder);
    return !scanner->problem.text[0] || fail(problem, "%s", scanner->problem.text);
}
