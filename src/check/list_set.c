#include "check/list_set.h"

#include "core/base/scan.h"
#include "native/system/clock.h"
#include "native/text/text.h"

#define OPENING_QUOTES "\"'(<"

struct member {
    const char *folder;
    struct reader *reader;
    bool is_stale, is_failing; // so that each is told once
};

static size_t member_count(const struct list_set *set) {
    return BUFFER_COUNT(&set->members, struct member);
}

static struct member *member_at(const struct list_set *set, size_t index) {
    return BUFFER_ITEMS(&set->members, struct member) + index;
}

static void note_staleness(const struct list_set *set, struct member *member) {
    const struct manifest *manifest = reader_manifest(member->reader);
    bool is_stale = clock_now() > manifest->stale_at;
    if (is_stale && !member->is_stale) {
        set->warn("%s is stale: it was last built on %s", member->folder,
                  text_of_date(manifest->built_at / 1000).text);
    }
    member->is_stale = is_stale;
}

bool list_set_add(struct list_set *set, const char *folder, struct problem *problem) {
    if (!buffer_reserve(&set->members, sizeof(struct member))) {
        return fail_memory(problem);
    }
    struct member member = {folder, .reader = reader_open(folder, problem)};
    if (member.reader) {
        note_staleness(set, &member);
        buffer_append(&set->members, &member, sizeof member);
    }
    return member.reader != NULL;
}

void list_set_free(struct list_set *set) {
    for (size_t i = 0; i < member_count(set); i++) {
        reader_close(member_at(set, i)->reader);
    }
    buffer_free(&set->members);
}

void list_set_refresh(struct list_set *set) {
    for (size_t i = 0; i < member_count(set); i++) {
        struct member *member = member_at(set, i);
        struct problem problem;
        bool is_failing = !reader_refresh(member->reader, &problem);
        if (is_failing && !member->is_failing) {
            set->warn("%s; its last version stays in use", problem.text);
        }
        member->is_failing = is_failing;
        note_staleness(set, member);
    }
}

bool list_set_may_match(const struct list_set *set, struct url_parser *parser, struct span url) {
    for (size_t i = 0; i < member_count(set); i++) {
        if (match_is_possible(match_url(reader_sieve(member_at(set, i)->reader), parser, url))) {
            return true;
        }
    }
    return false;
}

typedef void (*check_function)(struct reader *reader, struct span url, struct finding *finding);

static bool says_more(enum verdict verdict, enum verdict so_far) {
    return verdict == VERDICT_LISTED || (verdict == VERDICT_UNCONFIRMED && so_far != verdict);
}

static void check_with(struct list_set *set, check_function check, struct span url,
                       struct answer *answer) {
    size_t answering = 0;
    check(member_at(set, 0)->reader, url, &answer->finding);
    for (size_t i = 1; i < member_count(set) && answer->finding.verdict != VERDICT_LISTED; i++) {
        struct finding finding;
        check(member_at(set, i)->reader, url, &finding);
        if (says_more(finding.verdict, answer->finding.verdict)) {
            answer->finding = finding;
            answering = i;
        }
    }
    bool is_named = member_count(set) > 1 && says_more(answer->finding.verdict, VERDICT_CLEAN);
    answer->list = is_named ? reader_manifest(member_at(set, answering)->reader)->name : NULL;
}

void list_set_check(struct list_set *set, struct span url, struct answer *answer) {
    check_with(set, reader_check, url, answer);
}

static struct span without_quotes(struct span text) {
    if (text.length && is_one_of(text.data[0], OPENING_QUOTES)) {
        text = span_from(text, 1);
        if (text.length && is_one_of(text.data[text.length - 1], "\"')>")) {
            text.length--;
        }
    }
    return text;
}

static struct span take_field(struct span *rest) {
    size_t length = 0;
    while (length < rest->length && (uint8_t)rest->data[length] >= ' ') {
        length++;
    }
    struct span field = span_first(*rest, length);
    *rest = span_from(*rest, length < rest->length ? length + 1 : length);
    return without_quotes(span_trim(field));
}

// A browser drops a tab or line end from a URL, but in a file it more often ends one. So the text
// is checked whole and by field, each without the quotes around it.
void list_set_check_typed(struct list_set *set, struct span text, struct answer *answer) {
    check_with(set, reader_check_written, text, answer);
    bool is_quoted =
        answer->finding.verdict == VERDICT_CLEAN && is_one_of(text.data[0], OPENING_QUOTES);
    if (answer->finding.verdict == VERDICT_LISTED || !(is_quoted || scan_has_control(text))) {
        return;
    }
    struct span telling = text;
    enum verdict so_far = answer->finding.verdict;
    for (struct span rest = text; rest.length && so_far != VERDICT_LISTED;) {
        struct span field = take_field(&rest);
        check_with(set, reader_check_written, field, answer);
        if (says_more(answer->finding.verdict, so_far)) {
            so_far = answer->finding.verdict;
            telling = field;
        }
    }
    check_with(set, reader_check_written, telling, answer);
}
