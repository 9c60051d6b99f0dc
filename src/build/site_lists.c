#include "build/site_lists.h"

#include "feed/fetch/location.h"
#include "native/text/idna.h"
#include "store/covering.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    // A shorter popularity list is somebody's own, and may lose half its lines at will.
    GUARDED_LINES = 200,
    REFUSALS_SHOWN = 5,
};

// The stored protections remember their lists: each one's lines follow a comment with its title.
//
//     # --protect top.csv
//     big.example
//     # --allow ours.txt
struct title {
    char text[160];
};

struct loader {
    const struct build_request *request;
    const struct feed_context *context;
    struct exclusions *exclusions;
    struct exclusions last; // as stored
    struct problem *problem;
    struct buffer text;
    // The list being read:
    struct title title;
    uint64_t allowances, refusals;
};

// Takes the first list off `rest`. False when there is none.
static bool take_list(struct span *rest, struct span *title, struct span *lines) {
    span_take(rest, '#');
    *title = span_trim(span_take(rest, '\n'));
    *lines = span_first(*rest, span_find(*rest, '#'));
    return title->length > 0;
}

static bool find_list(const struct buffer *sites, struct span title, struct span *lines) {
    for (struct span rest = buffer_span(sites), found; take_list(&rest, &found, lines);) {
        if (span_equals(found, title)) {
            return true;
        }
    }
    *lines = SPAN("");
    return false;
}

static void begin_list(struct loader *loader, const char *option, const char *location) {
    struct span name = location_base_name(location), lines;
    name = span_trim(span_first(name, span_find(name, '\n')));
    int length = name.length < 100 ? (int)name.length : 100;
    struct title *title = &loader->title;
    snprintf(title->text, sizeof title->text, "%s %.*s", option, length, name.data);
    struct buffer *sites = &loader->exclusions->sites;
    for (int number = 2; find_list(sites, span_of(title->text), &lines); number++) {
        snprintf(title->text, sizeof title->text, "%s %.*s (%d)", option, length, name.data,
                 number);
    }
    buffer_append_span(sites, SPAN("# "));
    report_add_line(sites, span_of(title->text));
    loader->problem->text[0] = '\0';
    loader->allowances = loader->refusals = 0;
}

// A list that was read may have left a warning.
static bool end_list(struct loader *loader, const char *option, bool was_read) {
    struct problem *problem = loader->problem;
    if (was_read && problem->text[0]) {
        loader->request->warn("%s: %s", option, problem->text);
    }
    return was_read || fail(problem, "%s: %s; the list is unchanged", option, problem->text);
}

static enum entry_status parse_site(struct loader *loader, const struct feed_item *item,
                                    struct entry *entry) {
    return entry_parse(&loader->exclusions->parser, item->text, item->any_case, &loader->text,
                       entry);
}

static bool take_protected(void *context, const struct feed_item *item) {
    struct loader *loader = context;
    struct entry entry;
    if (parse_site(loader, item, &entry) == ENTRY_OK) {
        report_add_line(&loader->exclusions->sites, entry_shown(&entry));
    }
    return true;
}

static size_t count_lines(struct span lines) {
    size_t count = 0;
    for (; lines.length; span_take(&lines, '\n')) {
        count++;
    }
    return count;
}

static bool load_protected(struct loader *loader, const char *location) {
    struct problem *problem = loader->problem;
    struct buffer *sites = &loader->exclusions->sites;
    begin_list(loader, "--protect", location);
    size_t start = sites->length;
    const struct feed_sink sink = {.context = loader, .item = take_protected};
    enum feed_status status = feed_read_sites(location, loader->context, &sink, problem);
    struct span good_copy;
    find_list(&loader->last.sites, span_of(loader->title.text), &good_copy);
    size_t count = count_lines(span_from(buffer_span(sites), start));
    size_t good_count = count_lines(good_copy);
    bool is_good = status == FEED_OK;
    if (is_good && !count) {
        is_good = fail(problem, "one of its lists names no host");
    } else if (is_good && good_count >= GUARDED_LINES && count * 2 < good_count &&
               !loader->request->force) {
        is_good = fail(problem, "%s shrank from %zu hosts to %zu (--force accepts that)",
                       loader->title.text + strlen("--protect "), good_count, count);
    }
    bool falls_back = !is_good && good_count && status != FEED_REFUSED;
    if (falls_back) {
        sites->length = start;
        buffer_append_span(sites, good_copy);
        fail(problem, "%s; its last good copy is used", problem->text);
    }
    return end_list(loader, "--protect", is_good || falls_back);
}

static void refuse_allowed(void *context, uint64_t line, struct span text, const char *reason) {
    struct loader *loader = context;
    if (++loader->refusals <= REFUSALS_SHOWN) {
        loader->request->warn("%s, line %" PRIu64 ": \"%.*s\" allows nothing: %s",
                              loader->title.text, line, text.length < 100 ? (int)text.length : 100,
                              text.data, reason);
    }
}

static bool take_allowed(void *context, const struct feed_item *item) {
    struct loader *loader = context;
    struct entry entry;
    enum entry_status status = parse_site(loader, item, &entry);
    if (status != ENTRY_OK) {
        refuse_allowed(loader, item->line, item->text, entry_status_text(status));
        return true;
    }
    loader->allowances++;
    return entry_set_add(&loader->exclusions->allowed, &entry) || fail_memory(loader->problem);
}

static bool load_allowed(struct loader *loader, const char *location) {
    begin_list(loader, "--allow", location);
    const struct feed_sink sink = {.context = loader, .item = take_allowed, .skip = refuse_allowed};
    enum feed_status status = feed_read_allowed(location, loader->context, &sink, loader->problem);
    if (loader->refusals > REFUSALS_SHOWN) {
        loader->request->warn("%s: %" PRIu64 " of its records allow nothing", loader->title.text,
                              loader->refusals);
    } else if (status == FEED_OK && !loader->allowances && !loader->refusals) {
        loader->request->warn("%s is empty, so it allows nothing", loader->title.text);
    }
    return end_list(loader, "--allow", status == FEED_OK);
}

static bool take_suffix(void *context, const struct feed_item *item) {
    struct loader *loader = context;
    // '*' and '!' pass through a host's canonical form, which gives the rule in Punycode.
    struct url url;
    if (url_parse(&loader->exclusions->parser, item->text, &url) == URL_OK) {
        report_add_line(&loader->exclusions->suffixes, url.host);
    }
    return true;
}

static bool load_suffixes(struct loader *loader, const char *location) {
    struct problem *problem = loader->problem;
    struct buffer *suffixes = &loader->exclusions->suffixes;
    begin_list(loader, "--suffixes", location);
    const struct feed_sink sink = {.context = loader, .item = take_suffix};
    enum feed_status status = feed_read_suffixes(location, loader->context, &sink, problem);
    bool is_good = status == FEED_OK && (suffixes->length || fail(problem, "it names no suffix"));
    // The rules that are at hand are nearly as good, so its publisher's trouble stops no build.
    bool falls_back = !is_good && location_is_address(location) && status != FEED_REFUSED;
    if (falls_back) {
        suffixes->length = 0;
        buffer_append_span(suffixes, buffer_span(&loader->last.suffixes));
        fail(problem, "%s; the %s is used", problem->text,
             suffixes->length ? "last good copy" : "built-in list");
    }
    return end_list(loader, "--suffixes", is_good || falls_back);
}

static void name_omitted_lists(struct loader *loader, struct build_report *report) {
    struct span rest = buffer_span(&loader->last.sites), title, lines;
    while (take_list(&rest, &title, &lines)) {
        if (!find_list(&loader->exclusions->sites, title, &lines)) {
            loader->request->warn("%.*s is not given to this build, so it is dropped",
                                  (int)title.length, title.data);
            report_add_line(&report->dropped_lists, title);
        }
    }
}

bool site_lists_load(struct locked_list *list, const struct build_request *request,
                     const struct feed_context *context, struct build_report *report,
                     struct problem *problem) {
    const struct config *config = request->config;
    struct loader loader = {.request = request,
                            .context = context,
                            .exclusions = &list->exclusions,
                            .problem = problem};
    list->exclusions.parser.to_ascii = idna_to_ascii;
    exclusions_load(&loader.last, &list->database);
    bool ok = !config->suffixes || load_suffixes(&loader, config->suffixes);
    for (size_t i = 0; ok && i < BUFFER_COUNT(&config->protect, char *); i++) {
        ok = load_protected(&loader, BUFFER_ITEMS(&config->protect, char *)[i]);
    }
    for (size_t i = 0; ok && i < BUFFER_COUNT(&config->allow, char *); i++) {
        ok = load_allowed(&loader, BUFFER_ITEMS(&config->allow, char *)[i]);
    }
    if (ok) {
        name_omitted_lists(&loader, report);
    }
    exclusions_free(&loader.last);
    buffer_free(&loader.text);
    return ok && exclusions_prepare(&list->exclusions, problem);
}

struct allowed_site {
    struct entry entry;
    warning_function warn;
};

static void warn_of_cover(void *context, const struct entry *cover,
                          const struct record_value *value) {
    const struct allowed_site *allowed = context;
    if (record_is_listed(value)) {
        allowed->warn("%.*s is allowed, but stays listed under %.*s; allow or remove that entry",
                      (int)allowed->entry.text.length, allowed->entry.text.data,
                      (int)entry_shown(cover).length, cover->text.data);
    }
}

void site_lists_warn_of_overruled(struct exclusions *exclusions, struct database *database,
                                  warning_function warn) {
    for (size_t i = 0; i < entry_set_count(&exclusions->allowed); i++) {
        struct allowed_site allowed = {entry_set_at(&exclusions->allowed, i), warn};
        visit_covering(database, entry_shown(&allowed.entry), warn_of_cover, &allowed);
    }
}
