// urlsieve-list.h: a reader whose answers are C strings.
#include "list/reader.h"
#include "native/text/idna.h"
#include "urlsieve-list.h"

#include <stdio.h>
#include <stdlib.h>

struct urlsieve_list {
    struct reader *reader;
    struct url_parser parser;
    struct buffer strings;
    const char *feeds[FEED_ID_COUNT + 1];
    const char *target;
    bool is_widened;
};

urlsieve_list *urlsieve_list_open(const char *folder, char *message, size_t capacity) {
    struct problem problem;
    urlsieve_list *list = calloc(1, sizeof *list);
    if (!list) {
        fail_memory(&problem);
    } else if ((list->reader = reader_open(folder, &problem))) {
        list->parser.to_ascii = idna_to_ascii;
        return list;
    }
    snprintf(message, capacity, "%s", problem.text);
    free(list);
    return NULL;
}

void urlsieve_list_close(urlsieve_list *list) {
    if (list) {
        reader_close(list->reader);
        url_parser_free(&list->parser);
        buffer_free(&list->strings);
        free(list);
    }
}

bool urlsieve_list_refresh(urlsieve_list *list, char *message, size_t capacity) {
    struct problem problem;
    if (!reader_refresh(list->reader, &problem)) {
        snprintf(message, capacity, "%s", problem.text);
        return false;
    }
    return true;
}

int64_t urlsieve_list_version(const urlsieve_list *list) {
    return reader_manifest(list->reader)->version;
}

bool urlsieve_list_may_match(urlsieve_list *list, const char *url, size_t length) {
    return match_is_possible(
        match_url(reader_sieve(list->reader), &list->parser, (struct span){url, length}));
}

// The room must be reserved, so that earlier strings do not move.
static const char *keep_string(struct buffer *strings, struct span text) {
    const char *start = strings->data + strings->length;
    buffer_append_span(strings, text);
    buffer_append_byte(strings, '\0');
    return start;
}

urlsieve_result urlsieve_list_check(urlsieve_list *list, const char *url, size_t length) {
    static const urlsieve_verdict verdicts[] = {
        [VERDICT_CLEAN] = URLSIEVE_CLEAN,
        [VERDICT_UNCONFIRMED] = URLSIEVE_UNCONFIRMED,
        [VERDICT_INVALID] = URLSIEVE_INVALID,
    };
    struct finding finding;
    reader_check(list->reader, (struct span){url, length}, &finding);
    list->target = NULL;
    list->is_widened = finding.is_widened;
    list->strings.length = 0;
    size_t room =
        finding.target.length + 1 + finding.entry.length + 1 + finding.feed_count * (UINT8_MAX + 1);
    if (!buffer_reserve(&list->strings, room)) {
        return (urlsieve_result){.verdict = URLSIEVE_UNCONFIRMED, .cause = "out of memory"};
    }
    if (finding.target.length) {
        list->target = keep_string(&list->strings, finding.target);
    }
    if (finding.verdict != VERDICT_LISTED) {
        return (urlsieve_result){.verdict = verdicts[finding.verdict], .cause = finding.cause};
    }
    for (size_t i = 0; i < finding.feed_count; i++) {
        list->feeds[i] = keep_string(&list->strings, finding.feeds[i]);
    }
    list->feeds[finding.feed_count] = NULL;
    return (urlsieve_result){
        .verdict = URLSIEVE_LISTED,
        .entry = keep_string(&list->strings, finding.entry),
        .category = category_name(finding.category),
        .feeds = list->feeds,
        .since = finding.since,
    };
}

const char *urlsieve_list_last_target(const urlsieve_list *list) {
    return list->target;
}

bool urlsieve_list_last_widened(const urlsieve_list *list) {
    return list->is_widened;
}
