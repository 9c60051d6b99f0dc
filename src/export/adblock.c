#include "export/adblock.h"

#include "core/url/email.h"
#include "native/text/text.h"

static void append_literally(struct buffer *out, struct span text) {
    while (text.length) {
        if (span_starts_with(text, SPAN(ANY_EMAIL))) {
            buffer_append_span(out, SPAN("[^\\/?&=#]+(@|%40)[^\\/?&=#]+"));
            text = span_from(text, strlen(ANY_EMAIL));
            continue;
        }
        // A dollar sign starts a rule's options, even after a backslash.
        if (text.data[0] == '$') {
            buffer_append_span(out, SPAN("\\x24"));
        } else {
            text_append_format(out, is_one_of(text.data[0], "\\/.*+?^|()[]{}") ? "\\%c" : "%c",
                               text.data[0]);
        }
        text = span_from(text, 1);
    }
}

static void append_host_pattern(struct buffer *out, const struct entry *entry) {
    struct span host = entry_host(entry);
    if (entry_is_ipfs(entry)) {
        struct span content = span_take(&host, '.');
        text_append_format(out, "(%.*s\\.ipfs\\.[^\\/]+|[^\\/]+\\/ipfs\\/%.*s)",
                           (int)content.length, content.data, (int)content.length, content.data);
        return;
    }
    buffer_append_span(out, SPAN("([^\\/?#]+\\.)?"));
    append_literally(out, host);
    buffer_append_span(out, SPAN("(:\\d+)?"));
}

static void append_expression(struct buffer *out, const struct entry *entry) {
    struct span path = entry_path(entry);
    bool has_query = span_find(path, '?') < path.length;
    buffer_append_span(out, SPAN("/^[a-z]+:\\/\\/"));
    append_host_pattern(out, entry);
    append_literally(out, path);
    text_append_format(out, "(%s|$)/$all%s\n", has_query ? "[&#]" : "[\\/?#]",
                       entry_is_any_case(entry) ? "" : ",match-case");
}

// A plain rule ignores letter case and ends at any punctuation. That is harmless on an attacker's
// host, but on a shortener /AbC and /abc belong to different people.
static bool needs_expression(const struct rule *rule) {
    const struct entry *entry = rule->entry;
    struct span path = entry_path(entry);
    for (size_t i = 0; i < path.length; i++) {
        if (is_one_of(path.data[i], "*^|$")) {
            return true;
        }
    }
    const struct entry host = entry_of_text(entry_host(entry));
    return entry_is_ipfs(entry) || (path.length && !entry_is_any_case(entry) &&
                                    exclusions_judge(rule->exclusions, &host) != EXCLUSION_NONE);
}

void adblock_append_rule(struct buffer *out, const struct rule *rule) {
    if (needs_expression(rule)) {
        append_expression(out, rule->entry);
        return;
    }
    // Without the option, an engine may stop a page's parts but not the page.
    text_append_format(out, "||%.*s^$all\n", (int)rule->text.length, rule->text.data);
}
