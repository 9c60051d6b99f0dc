#include "core/match/expression.h"

static const uint64_t any_case_seed = 0x63617365;

void expression_append(struct buffer *out, const struct expression *expression) {
    buffer_append_span(out, expression->host);
    buffer_append_span(out, expression->path);
    if (expression->any_case) {
        buffer_append_byte(out, ENTRY_ANY_CASE_MARK);
    }
}

struct step_walk step_walk_of(const struct expression *suffix, struct span form, bool any_case,
                              uint32_t most_steps) {
    struct expression root = {suffix->host, span_first(form, 0), any_case,
                              any_case ? suffix->hash ^ any_case_seed : suffix->hash};
    return (struct step_walk){form, span_find(form, '?'), most_steps, root};
}

// Where the step that starts at `start` ends.
static size_t step_end(struct span form, size_t start, size_t query_start) {
    // The root's slash belongs to the first parameter: "/?p=1".
    bool in_query = start >= query_start || query_start == 1;
    struct span part = in_query ? form : span_first(form, query_start);
    return start + 1 + span_find(span_from(part, start + 1), in_query ? '&' : '/');
}

bool step_walk_next(struct step_walk *walk) {
    struct expression *step = &walk->step;
    size_t start = step->path.length;
    if (start == walk->form.length || !walk->left) {
        return false;
    }
    walk->left--;
    step->path.length = step_end(walk->form, start, walk->query_start);
    step->hash = hash_bytes(walk->form.data + start, step->path.length - start, step->hash);
    return true;
}

struct expression expression_of_entry(const struct entry *entry, struct depth *depth) {
    struct expression host = {.host = span_first(entry->text, entry->host_length)};
    host.hash = hash_bytes(host.host.data, host.host.length, 0);

    bool any_case = entry_is_any_case(entry);
    struct step_walk walk = step_walk_of(&host, entry_path(entry), any_case, UINT32_MAX);
    uint32_t steps = 0;
    while (step_walk_next(&walk)) {
        steps++;
    }
    if (depth) {
        uint32_t labels = 1;
        for (size_t i = 0; i < host.host.length; i++) {
            labels += host.host.data[i] == '.' ? 1 : 0;
        }
        depth->labels = labels > depth->labels ? labels : depth->labels;
        depth->steps = steps > depth->steps ? steps : depth->steps;
        depth->any_case |= any_case;
    }
    return walk.step;
}
