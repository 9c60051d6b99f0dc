// `add` and `remove`: the operator's own decisions, which outlast builds.
#include "build/report.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "native/system/clock.h"
#include "native/text/text.h"
#include "publish/publish.h"
#include "store/covering.h"

#include <inttypes.h>

struct decision {
    struct locked_list *list;
    bool force;
    struct claim claim;
    struct entry_set named;
    struct change change;
    struct buffer out;
    struct problem problem;
    // While looking at one entry:
    const struct entry *entry;
    bool was_listed, is_refused;
};

static bool claim_entry(struct decision *decision, const struct entry *entry) {
    text_append_format(&decision->out, "%s ", decision->claim.delists ? "delisted" : "listed");
    text_append_printable(&decision->out, entry_shown(entry));
    buffer_append_byte(&decision->out, '\n');
    return claims_add(&decision->change.claims, entry, decision->claim) != CLAIM_NO_MEMORY ||
           fail_memory(&decision->problem);
}

static bool add_entry(struct decision *decision, const struct entry *entry) {
    uint8_t exclusion = exclusions_judge(&decision->list->exclusions, entry);
    if (exclusion != EXCLUSION_NONE && !decision->force) {
        return fail(&decision->problem, "%.*s is %s, so nothing was added; --force lists it anyway",
                    (int)entry->text.length, entry->text.data, exclusion_text(exclusion));
    }
    return claim_entry(decision, entry);
}

// A removal must leave the URL clean, so whatever else covers it goes too, or stops it.
static void remove_cover(void *context, const struct entry *cover,
                         const struct record_value *value) {
    struct decision *decision = context;
    struct span removed = decision->entry->text;
    struct span shown = entry_shown(cover);
    if (!record_is_listed(value) || decision->is_refused) {
        return;
    }
    decision->was_listed = true;
    if (text_set_find(&decision->named.texts, cover->text, expression_of_entry(cover, NULL).hash)) {
        return;
    }
    if (decision->force || (entry_is_any_case(cover) && span_equals_any_case(removed, shown))) {
        decision->is_refused = !claim_entry(decision, cover);
        return;
    }
    decision->is_refused = true;
    fail(&decision->problem,
         "%.*s would stay listed under the broader entry %.*s, so nothing was removed; remove "
         "that entry, or give --force to remove both",
         (int)removed.length, removed.data, (int)shown.length, shown.data);
}

static bool remove_entry(struct decision *decision, const struct entry *entry) {
    struct database *database = &decision->list->database;
    decision->entry = entry;
    decision->was_listed = false;
    visit_covering(database, entry->text, remove_cover, decision);
    if (decision->is_refused || !claim_entry(decision, entry)) {
        return false;
    }
    if (!decision->was_listed) {
        buffer_append_span(&decision->out,
                           SPAN("  it was not listed, and no feed can list it now\n"));
    }
    uint64_t staying = entry_is_host(entry) ? count_listed_under(database, entry) : 0;
    if (staying) {
        text_append_format(
            &decision->out,
            "  paths and subdomains under it that have entries of their own: %" PRIu64 "\n",
            staying);
    }
    return true;
}

static bool read_entries(struct decision *decision, char **urls, int count) {
    struct buffer text = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        struct entry entry;
        enum entry_status status =
            entry_parse(&decision->list->exclusions.parser, span_of(urls[i]), false, &text, &entry);
        ok = status == ENTRY_OK
                 ? entry_set_add(&decision->named, &entry) || fail_memory(&decision->problem)
                 : fail(&decision->problem, "\"%.200s\" is %s; the list is unchanged", urls[i],
                        entry_status_text(status));
    }
    buffer_free(&text);
    return ok;
}

static bool decide(struct decision *decision, char **urls, int count) {
    struct locked_list *list = decision->list;
    exclusions_load(&list->exclusions, &list->database);
    bool ok = exclusions_prepare(&list->exclusions, &decision->problem) &&
              read_entries(decision, urls, count);
    for (size_t i = 0; ok && i < entry_set_count(&decision->named); i++) {
        struct entry entry = entry_set_at(&decision->named, i);
        ok = (decision->claim.delists ? remove_entry : add_entry)(decision, &entry);
    }
    struct published published;
    ok = ok && publish(list, &decision->change, (struct publish_options){.may_shrink = true},
                       &published, &decision->problem);
    if (ok) {
        report_append_outcome(&decision->out, &published);
    }
    return ok;
}

static int run(const struct arguments *arguments, bool delists) {
    struct decision decision = {
        .claim = {.feed = MANUAL_FEED,
                  .since_day = (uint16_t)(clock_now() / 1000 / SECONDS_IN_DAY),
                  .delists = delists}};
    const char *category = option_value(arguments, "category");
    if (category) {
        category_from_name(span_of(category), &decision.claim.category);
    }
    decision.force = option_is_given(arguments, "force");
    if (!arguments->operand_count) {
        say("%s needs URLs or hosts", delists ? "remove" : "add");
        return EXIT_ERROR;
    }
    decision.list = locked_list_open(option_value(arguments, "list"), false, &decision.problem);
    if (!decision.list) {
        return say_problem(&decision.problem);
    }
    bool ok = decide(&decision, arguments->operands, (int)arguments->operand_count);
    locked_list_close(decision.list);
    claims_free(&decision.change.claims);
    entry_set_free(&decision.named);
    decision.out.length = ok ? decision.out.length : 0;
    return print_and_free(&decision.out, ok ? EXIT_FINE : say_problem(&decision.problem));
}

static int run_add(const struct arguments *arguments) {
    return run(arguments, false);
}

static int run_remove(const struct arguments *arguments) {
    return run(arguments, true);
}

static const struct command_option add_options[] = {
    LIST_OPTION("the list's folder"),
    CATEGORY_OPTION("what they are (default: other)"),
    {"force", .meaning = "list them even if they are protected"},
    {0},
};

const struct command add_command = {
    .name = "add",
    .usage = "--list LIST [--force] URL...",
    .summary = "List URLs at once, whatever later builds say",
    .options = add_options,
    .takes_operands = true,
    .run = run_add,
};

static const struct command_option remove_options[] = {
    LIST_OPTION("the list's folder"),
    {"force", .meaning = "also delist the broader entries that cover them"},
    {0},
};

const struct command remove_command = {
    .name = "remove",
    .usage = "--list LIST [--force] URL...",
    .summary = "Delist URLs at once, whatever later builds say",
    .options = remove_options,
    .takes_operands = true,
    .run = run_remove,
};
