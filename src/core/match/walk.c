#include "core/match/walk.h"

#include "core/url/trail.h"

enum {
    STEPS_AHEAD = 8
};

// Visits those that end at `first_new` or later.
static void walk_steps(struct walk *walk, struct step_walk steps, size_t first_new) {
    struct expression ahead[STEPS_AHEAD];
    for (size_t count = STEPS_AHEAD; count == STEPS_AHEAD;) {
        count = 0;
        while (count < STEPS_AHEAD && step_walk_next(&steps)) {
            if (steps.step.path.length >= first_new) {
                ahead[count++] = steps.step;
            }
        }
        if (walk->expect) {
            walk->expect(walk, ahead, count);
        }
        for (size_t i = 0; i < count; i++) {
            if (!walk->visit(walk, PROBE_PATH, &ahead[i]) || walk->is_done) {
                return;
            }
        }
    }
}

// The steps that end within what a form shares with the first of its kind have had their visit.
static size_t shared_length(const struct path_forms *forms, size_t index) {
    size_t first = index < forms->exact_count ? 0 : forms->exact_count;
    struct span a = forms->forms[first];
    struct span b = forms->forms[index];
    size_t length = 0;
    while (index != first && length < a.length && length < b.length &&
           a.data[length] == b.data[length]) {
        length++;
    }
    return length;
}

bool walk_paths(struct walk *walk, const struct url *url, const struct expression *suffixes,
                size_t count) {
    struct path_forms forms;
    if (!path_forms_of(walk->parser, url, walk->depth->any_case, &forms)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t form = 0; form < forms.count && !walk->is_done; form++) {
            bool any_case = form >= forms.exact_count;
            walk_steps(walk,
                       step_walk_of(&suffixes[i], forms.forms[form], any_case, walk->depth->steps),
                       shared_length(&forms, form));
        }
    }
    return true;
}

static bool visit_host_and_marker(struct walk *walk, const struct expression *suffix) {
    walk->visit(walk, PROBE_HOST, suffix);
    return !walk->is_done && walk->visit(walk, PROBE_MARKER, suffix);
}

__attribute__((noinline)) static bool visit_place(struct walk *walk, const struct url *url) {
    struct expression suffixes[MAX_SUFFIXES];
    size_t count = suffixes_of(url, walk->depth, suffixes);
    return walk_place(walk, url, suffixes, count, visit_host_and_marker);
}

static bool move_on(struct walk *walk, struct trail *trail) {
    if (trail_unwrap(trail, TARGET_LIKELY)) {
        walk->wrapper_count++;
        return true;
    }
    return trail_to_content(trail) || trail_to_lowered_content(trail);
}

enum url_status walk_onward(struct walk *walk, struct span text, const struct url *url) {
    struct trail trail = {.parser = walk->parser, .text = text, .url = *url};
    while (!walk->is_done && !trail.failed && move_on(walk, &trail)) {
        trail.failed = !visit_place(walk, &trail.url);
    }
    if (trail.failed) {
        return URL_NO_MEMORY;
    }
    return walk->wrapper_count > TRAIL_MAX_WRAPPERS ? URL_TOO_DEEP : URL_OK;
}

enum url_status walk_url(struct walk *walk, struct span text) {
    struct url url;
    enum url_status status = url_parse(walk->parser, text, &url);
    if (status != URL_OK) {
        return status;
    }
    walk->ends_in_junk = url.ends_in_junk;
    return visit_place(walk, &url) ? walk_onward(walk, text, &url) : URL_NO_MEMORY;
}
