#include "publish/decide.h"

#include "native/text/text.h"
#include "store/covering.h"
#include "store/decisions.h"

#include <inttypes.h>

struct deciding {
    const struct decision_request *request;
    struct locked_list *list;
    struct entry_set named;
    struct change change;
    struct buffer *account;
    struct problem *problem;
    struct buffer text;
    // While removing one entry:
    const struct entry *removed;
    bool was_listed, is_refused;
};

static void tell(struct deciding *deciding, const char *verb, const struct entry *entry) {
    text_append_format(deciding->account, "%s ", verb);
    text_append_printable(deciding->account, entry_shown(entry));
    buffer_append_byte(deciding->account, '\n');
}

static int64_t end_of(const struct deciding *deciding) {
    return deciding->request->duration ? deciding->list->now + deciding->request->duration : 0;
}

static bool record_decision(struct deciding *deciding, const struct entry *entry) {
    const struct decision_request *request = deciding->request;
    const struct decision decision = {*entry,
                                      request->verb == VERB_REMOVE,
                                      request->category,
                                      deciding->list->now,
                                      end_of(deciding),
                                      request->note};
    tell(deciding, decision.delists ? "delisted" : "listed", entry);
    return change_decide(&deciding->change, &decision) || fail_memory(deciding->problem);
}

static bool add_entry(struct deciding *deciding, const struct entry *entry) {
    uint8_t exclusion = exclusions_judge(&deciding->list->exclusions, entry);
    if (exclusion != EXCLUSION_NONE && exclusion != EXCLUSION_DOUBTED &&
        !deciding->request->force) {
        return fail(deciding->problem, "%.*s is %s, so nothing was added; --force lists it anyway",
                    (int)entry->text.length, entry->text.data, exclusion_text(exclusion));
    }
    return record_decision(deciding, entry);
}

// A widened entry is only an inference, and none is drawn against a decision.
static bool narrow(struct deciding *deciding, const struct entry *cover) {
    const struct claim claim = {.feed = MANUAL_FEED, .narrows = true};
    tell(deciding, "no longer widened to", cover);
    return claims_add(&deciding->change.claims, cover, claim) != CLAIM_NO_MEMORY ||
           fail_memory(deciding->problem);
}

// A removal must leave the URL clean, so whatever else covers it goes too, or stops it.
static void remove_cover(void *context, const struct entry *cover,
                         const struct record_value *value) {
    struct deciding *deciding = context;
    struct span removed = deciding->removed->text;
    struct span shown = entry_shown(cover);
    if (!record_is_listed(value) || deciding->is_refused) {
        return;
    }
    deciding->was_listed = true;
    if (text_set_find(&deciding->named.texts, cover->text, expression_of_entry(cover, NULL).hash)) {
        return;
    }
    bool is_same_in_any_case = entry_is_any_case(cover) && span_equals_any_case(removed, shown);
    if (record_is_widened(value)) {
        deciding->is_refused = !narrow(deciding, cover);
    } else if (deciding->request->force || is_same_in_any_case) {
        deciding->is_refused = !record_decision(deciding, cover);
    } else {
        deciding->is_refused = true;
        fail(deciding->problem,
             "%.*s would stay listed under the broader entry %.*s, so nothing was removed; remove "
             "that entry, or give --force to remove both",
             (int)removed.length, removed.data, (int)shown.length, shown.data);
    }
}

static bool remove_entry(struct deciding *deciding, const struct entry *entry) {
    struct database *database = &deciding->list->database;
    deciding->removed = entry;
    deciding->was_listed = false;
    visit_covering(database, entry->text, remove_cover, deciding);
    if (deciding->is_refused || !record_decision(deciding, entry)) {
        return false;
    }
    if (!deciding->was_listed) {
        buffer_append_span(deciding->account,
                           SPAN("  it was not listed, and no feed can list it now\n"));
    }
    uint64_t staying = entry_is_host(entry) ? count_listed_under(database, entry) : 0;
    if (staying) {
        text_append_format(
            deciding->account,
            "  paths and subdomains under it that have entries of their own: %" PRIu64 "\n",
            staying);
    }
    return true;
}

static bool forget_if_decided(struct deciding *deciding, const struct entry *entry,
                              bool *was_decided) {
    struct decision decision;
    if (!decision_find(&deciding->list->database, entry, &decision)) {
        return true;
    }
    *was_decided = true;
    tell(deciding, decision.delists ? "forgot the removal of" : "forgot the addition of", entry);
    return change_forget(&deciding->change, entry) || fail_memory(deciding->problem);
}

// `remove` also delists a feed's entry for the same path in any letter case.
static bool forget_entry(struct deciding *deciding, const struct entry *entry) {
    bool was_decided = false;
    struct entry any_case;
    bool has_twin =
        !entry_is_host(entry) && entry_parse(&deciding->list->exclusions.parser, entry->text, true,
                                             &deciding->text, &any_case) == ENTRY_OK;
    if (!forget_if_decided(deciding, entry, &was_decided) ||
        (has_twin && !forget_if_decided(deciding, &any_case, &was_decided))) {
        return false;
    }
    return was_decided ||
           fail(deciding->problem,
                "there is no decision on %.*s, so nothing was forgotten; see `urlsieve decisions`",
                (int)entry->text.length, entry->text.data);
}

static bool read_entries(struct deciding *deciding) {
    struct exclusions *exclusions = &deciding->list->exclusions;
    for (struct span rest = deciding->request->urls; rest.length;) {
        struct span url = span_take(&rest, '\0');
        struct entry entry;
        enum entry_status status =
            entry_parse(&exclusions->parser, url, false, &deciding->text, &entry);
        if (status != ENTRY_OK) {
            return fail(deciding->problem, "\"%.200s\" is %s; the list is unchanged", url.data,
                        entry_status_text(status));
        }
        entry = exclusions_narrow(exclusions, &entry);
        if (!entry_set_add(&deciding->named, &entry)) {
            return fail_memory(deciding->problem);
        }
    }
    return true;
}

static bool apply(struct deciding *deciding, const struct entry *entry) {
    switch (deciding->request->verb) {
    case VERB_ADD:
        return add_entry(deciding, entry);
    case VERB_REMOVE:
        return remove_entry(deciding, entry);
    default:
        return forget_entry(deciding, entry);
    }
}

static void tell_how_long(struct deciding *deciding) {
    if (end_of(deciding)) {
        text_append_format(deciding->account, "this holds until the first build after %s\n",
                           text_of_time(end_of(deciding) * 1000).text);
    } else if (deciding->request->verb == VERB_REMOVE) {
        buffer_append_span(deciding->account,
                           SPAN("this holds against every feed until `urlsieve forget`\n"));
    }
}

static bool decide_and_publish(struct deciding *deciding, struct published *published) {
    struct locked_list *list = deciding->list;
    exclusions_load(&list->exclusions, &list->database);
    bool ok = exclusions_prepare(&list->exclusions, deciding->problem) && read_entries(deciding);
    for (size_t i = 0; ok && i < entry_set_count(&deciding->named); i++) {
        struct entry entry = entry_set_at(&deciding->named, i);
        ok = apply(deciding, &entry);
    }
    tell_how_long(deciding);
    const struct publish_options options = {.may_shrink = true, .is_decision = true};
    return ok && publish(list, &deciding->change, options, published, deciding->problem);
}

bool decide(const struct decision_request *request, struct buffer *account,
            struct published *published, struct problem *problem) {
    if (request->note.length > DECISION_NOTE_MAX_BYTES) {
        return fail(problem, "a note has at most %d bytes", DECISION_NOTE_MAX_BYTES);
    }
    struct deciding deciding = {request, locked_list_open(request->folder, false, problem),
                                .account = account, .problem = problem};
    if (!deciding.list) {
        return false;
    }
    bool ok = decide_and_publish(&deciding, published);
    locked_list_close(deciding.list);
    change_free(&deciding.change);
    entry_set_free(&deciding.named);
    buffer_free(&deciding.text);
    return ok;
}
