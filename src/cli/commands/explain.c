#include "cli/answers.h"
#include "cli/arguments.h"
#include "cli/operands.h"
#include "cli/output.h"
#include "native/text/idna.h"
#include "native/text/text.h"
#include "store/covering.h"
#include "store/decisions.h"
#include "store/feed_table.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_STEPS_SHOWN = 200,
    MOST_BYTES_SHOWN = 300
};

struct explanation {
    struct reader *reader;
    struct feed_table feeds;
    struct database database;
    size_t steps, covering_count;
    struct buffer out;
};

static void append_shortened(struct buffer *out, struct span text) {
    bool is_long = text.length > MOST_BYTES_SHOWN;
    text_append_printable(out, span_first(text, is_long ? MOST_BYTES_SHOWN : text.length));
    buffer_append_span(out, is_long ? SPAN("...") : SPAN(""));
}

static void append_bits(struct buffer *out, const struct sieve_stage *stage, uint64_t hash) {
    uint64_t positions[PROBE_MAX_HASHES];
    probe_positions(&stage->shape, hash, positions);
    for (uint32_t i = 0; i < stage->shape.hashes; i++) {
        if (i == 0 || positions[i] / BLOCK_BITS != positions[i - 1] / BLOCK_BITS) {
            text_append_format(out, "\n      block %" PRIu64 ":", positions[i] / BLOCK_BITS);
        }
        text_append_format(out, " %" PRIu64 "=%d", positions[i] % BLOCK_BITS,
                           bit_is_set(stage->bits, positions[i]));
    }
}

static void append_confirmation(struct explanation *explanation,
                                const struct expression *expression) {
    struct finding finding;
    uint32_t number = reader_confirm(explanation->reader, expression, &finding);
    uint32_t first;
    uint32_t count = bucket_group(reader_index(explanation->reader), number, &first);
    text_append_format(&explanation->out, "\n      bucket %u (a client asks for %u to %u): %s",
                       number, first, first + count - 1,
                       finding.verdict == VERDICT_CLEAN ? "not in it, so a false hit"
                                                        : verdict_name(finding.verdict));
}

static bool explain_probe(void *context, const struct probed *probed) {
    static const char *const kinds[] = {"host", "marker", "path"};
    struct explanation *explanation = context;
    struct buffer *out = &explanation->out;
    if (explanation->steps++ >= MOST_STEPS_SHOWN && !probed_is_candidate(probed)) {
        return true;
    }
    text_append_format(out, "  %-7s", kinds[probed->kind]);
    append_shortened(out, probed->expression.host);
    append_shortened(out, probed->expression.path);
    text_append_format(out, "%s: %s", probed->expression.any_case ? " (in any case)" : "",
                       probed->is_exception           ? "no, a protected host"
                       : !probed->hit                 ? "no"
                       : probed->kind == PROBE_MARKER ? "may have listed paths"
                                                      : "maybe");
    const struct sieve *sieve = reader_sieve(explanation->reader);
    for (uint32_t i = 0; i < sieve->stage_count; i++) {
        append_bits(out, &sieve->stages[i], probed->expression.hash);
    }
    if (probed_is_candidate(probed)) {
        append_confirmation(explanation, &probed->expression);
    }
    buffer_append_byte(out, '\n');
    return true;
}

static void append_standing(struct buffer *out, const struct record_value *value) {
    if (value->flags & RECORD_DELISTED) {
        buffer_append_span(out, SPAN(" was delisted with `urlsieve remove`"));
    } else if (!record_is_listed(value)) {
        text_append_format(out, " is left out: it is %s", exclusion_text(value->exclusion));
    } else {
        text_append_format(out, " is listed since %s%s%s",
                           text_of_date((int64_t)value->since_day * SECONDS_IN_DAY).text,
                           record_is_widened(value) ? ", because a page on this site was reported"
                                                    : "",
                           value->flags & RECORD_IN_FILTER ? "" : ", under a listed host");
    }
}

static void append_decision(struct buffer *out, const struct decision *decision) {
    if (decision->ends_at) {
        text_append_format(out, "    That holds until %s.\n", text_of_date(decision->ends_at).text);
    }
    if (decision->note.length) {
        buffer_append_span(out, SPAN("    Note: "));
        text_append_printable(out, decision->note);
        buffer_append_byte(out, '\n');
    }
}

static void explain_record(void *context, const struct entry *entry,
                           const struct record_value *value) {
    struct explanation *explanation = context;
    struct buffer *out = &explanation->out;
    explanation->covering_count++;
    buffer_append_span(out, SPAN("  "));
    append_shortened(out, entry_shown(entry));
    append_standing(out, value);
    for (size_t i = 0; i < value->source_count && value->sources[i].feed <= MAX_FEEDS; i++) {
        buffer_append_span(out, i ? SPAN(", ") : SPAN("; named by "));
        text_append_printable(out, span_of(explanation->feeds.feeds[value->sources[i].feed].name));
    }
    buffer_append_byte(out, '\n');
    struct decision decision;
    if (decision_find(&explanation->database, entry, &decision)) {
        append_decision(out, &decision);
    } else if (value->exclusion == EXCLUSION_DOUBTED && !record_is_listed(value)) {
        buffer_append_span(
            out, SPAN("    To list it, `urlsieve add` it, or give its feed `trusted = yes`.\n"));
    }
}

// Only the list's own machine has the entries that were left out.
static void explain_entries(struct explanation *explanation, const char *list, struct span url) {
    struct path state = path_join(list, "state");
    if (!database_exists(state.text)) {
        return;
    }
    struct database *database = &explanation->database;
    struct problem problem;
    if (database_open(database, state.text, false, &problem)) {
        buffer_append_span(&explanation->out, SPAN("\nEntries that cover it:\n"));
        feed_table_load(&explanation->feeds, database);
        visit_covering(database, url, explain_record, explanation);
        buffer_append_span(&explanation->out,
                           explanation->covering_count ? SPAN("") : SPAN("  none in any feed\n"));
    } else {
        say_problem(&problem);
    }
    database_close(database);
}

static void append_plain_answer(struct buffer *out, const struct finding *finding) {
    if (finding->target.length) {
        buffer_append_span(out, SPAN("\nIt is a wrapped link, which leads to "));
        append_shortened(out, finding->target);
        buffer_append_byte(out, '\n');
    }
    if (finding->is_widened) {
        buffer_append_span(
            out, SPAN("\nA page on this site was reported, so the whole site is listed.\n"));
    }
}

static bool is_listed_as_written(struct reader *reader, struct span url) {
    struct finding finding;
    reader_check(reader, url, &finding);
    return finding.verdict == VERDICT_LISTED;
}

static int explain(struct explanation *explanation, const char *list, struct span url) {
    struct buffer *out = &explanation->out;
    struct answer answer = {0};
    reader_check_written(explanation->reader, url, &answer.finding);
    answer_append_columns(out, url, &answer);

    append_plain_answer(out, &answer.finding);
    enum verdict verdict = answer.finding.verdict;

    struct url_parser parser = {.to_ascii = idna_to_ascii};
    struct buffer meant = {0}, canonical = {0};
    if (append_meant_url(&meant, url) && !is_listed_as_written(explanation->reader, url)) {
        url = buffer_span(&meant);
    }
    if (url_canonicalize(&parser, url, &canonical) == URL_OK) {
        buffer_append_span(out, SPAN("\nCanonical form: "));
        append_shortened(out, buffer_span(&canonical));
        buffer_append_byte(out, '\n');
        explain_entries(explanation, list, url);
        buffer_append_span(
            out,
            SPAN("\nProbes of the filter (bit=1 is set; maybe needs all set in one stage):\n"));
        match_trace(reader_sieve(explanation->reader), &parser, url, explain_probe, explanation);
    }
    if (explanation->steps > MOST_STEPS_SHOWN) {
        text_append_format(out, "  and further misses, %zu probes in all\n", explanation->steps);
    }
    buffer_free(&meant);
    buffer_free(&canonical);
    url_parser_free(&parser);
    return print_and_free(out, status_after(EXIT_FINE, verdict));
}

static int run_explain(const struct arguments *arguments) {
    const char *list = option_value(arguments, "list");
    if (arguments->operand_count != 1) {
        say("explain needs one URL");
        return EXIT_ERROR;
    }
    if (!operands_are_urls(arguments)) {
        return EXIT_ERROR;
    }
    struct problem problem;
    struct explanation explanation = {.reader = reader_open(list, &problem)};
    if (!explanation.reader) {
        return say_problem(&problem);
    }
    int status = explain(&explanation, list, span_of(arguments->operands[0]));
    reader_close(explanation.reader);
    return status;
}

static const struct command_option options[] = {
    LIST_OPTION("the list's folder"),
    {0},
};

const struct command explain_command = {
    .name = "explain",
    .usage = "--list LIST URL",
    .summary = "Tell why a URL is or is not listed, step by step",
    .exit_status = "Exit status: as for check.",
    .options = options,
    .takes_operands = true,
    .run = run_explain,
};
