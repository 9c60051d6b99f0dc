#include "core/match/expression.h"

static const uint64_t any_case_seed = 0x63617365;

void expression_append(struct buffer *out, const struct expression *expression) {
    buffer_append_span(out, expression->host);
    buffer_append_span(out, expression->path);
    if (expression->any_case) {
        buffer_append_byte(out, ENTRY_ANY_CASE_MARK);
    }
}

struct step_walk steps_of(const struct expression *suffix, const struct path_forms *forms,
                          const struct depth *depth) {
    return (struct step_walk){
        .forms = forms, .host_hash = suffix->hash, .max_steps = depth->steps, .step = *suffix};
}

// Where the step that starts at `start` ends.
static size_t step_end(struct span form, size_t start, size_t query_start) {
    // The root's slash belongs to the first parameter: "/?p=1".
    bool in_query = start >= query_start || query_start == 1;
    struct span part = in_query ? form : span_first(form, query_start);
    return start + 1 + span_find(span_from(part, start + 1), in_query ? '&' : '/');
}

bool next_step(struct step_walk *walk) {
    for (; walk->form < walk->forms->count; walk->form++, walk->steps = 0) {
        struct span form = walk->forms->forms[walk->form];
        struct expression *step = &walk->step;
        if (walk->steps == 0) {
            walk->query_start = span_find(form, '?');
            step->path = span_first(form, 0);
            step->any_case = walk->form >= walk->forms->exact_count;
            step->hash = walk->host_hash ^ (step->any_case ? any_case_seed : 0);
        }
        size_t start = step->path.length;
        if (start < form.length && walk->steps < walk->max_steps) {
            step->path.length = step_end(form, start, walk->query_start);
            step->hash = hash_bytes(form.data + start, step->path.length - start, step->hash);
            walk->steps++;
            return true;
        }
    }
    return false;
}

struct expression expression_of_entry(const struct entry *entry, struct depth *depth) {
    struct expression host = {.host = span_first(entry->text, entry->host_length)};
    host.hash = hash_bytes(host.host.data, host.host.length, 0);

    bool any_case = entry_is_any_case(entry);
    struct path_forms forms = {.forms = {entry_path(entry)}, .count = 1, .exact_count = !any_case};
    struct step_walk walk = steps_of(&host, &forms, &(struct depth){.steps = UINT32_MAX});
    uint32_t steps = 0;
    while (!entry_is_host(entry) && next_step(&walk)) {
        steps++;
    }
    if (depth) {
        uint32_t labels = 1;
        for (size_t i = 0; i < host.host.length; i++) {
            labels += host.host.data[i] == '.';
        }
        depth->labels = labels > depth->labels ? labels : depth->labels;
        depth->steps = steps > depth->steps ? steps : depth->steps;
        depth->any_case |= any_case;
    }
    return walk.step;
}
